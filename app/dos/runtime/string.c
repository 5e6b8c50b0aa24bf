/* Strings, blocks of memory, and sorting. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void *memcpy(void *to, const void *from, size_t size)
{
    void *next = to;
    size_t words = size / 4;
    __asm__ volatile("rep movsl; mov %3, %%ecx; rep movsb"
                     : "+D"(next), "+S"(from), "+&c"(words)
                     : "r"(size % 4)
                     : "memory");
    return to;
}

void *memmove(void *to, const void *from, size_t size)
{
    if ((uintptr_t)to - (uintptr_t)from >= size)
        return memcpy(to, from, size);
    while (size--)
        ((volatile char *)to)[size] = ((const char *)from)[size];
    return to;
}

void *memset(void *to, int value, size_t size)
{
    void *next = to;
    size_t words = size / 4;
    __asm__ volatile("rep stosl; mov %3, %%ecx; rep stosb"
                     : "+D"(next), "+&c"(words)
                     : "a"((uint8_t)value * 0x01010101U), "r"(size % 4)
                     : "memory");
    return to;
}

int memcmp(const void *a, const void *b, size_t size)
{
    const uint8_t *first = a, *second = b;
    for (size_t i = 0; i < size; i++)
        if (first[i] != second[i])
            return first[i] - second[i];
    return 0;
}

size_t strlen(const char *text)
{
    return strchr(text, '\0') - text;
}

int strncmp(const char *a, const char *b, size_t limit)
{
    for (; limit && *a && *a == *b; limit--)
        a++, b++;
    return limit ? (uint8_t)*a - (uint8_t)*b : 0;
}

int strcmp(const char *a, const char *b)
{
    return strncmp(a, b, SIZE_MAX);
}

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (uint8_t)letter;
}

int strcasecmp(const char *a, const char *b)
{
    while (*a && lower(*a) == lower(*b))
        a++, b++;
    return lower(*a) - lower(*b);
}

char *strchr(const char *text, int character)
{
    while (*text && *text != (char)character)
        text++;
    return *text == (char)character ? (char *)text : NULL;
}

char *strrchr(const char *text, int character)
{
    const char *last = NULL;
    for (; *text; text++)
        last = *text == (char)character ? text : last;
    return (char *)last;
}

size_t strspn(const char *text, const char *set)
{
    size_t length = 0;
    while (text[length] && strchr(set, text[length]))
        length++;
    return length;
}

size_t strcspn(const char *text, const char *set)
{
    size_t length = 0;
    while (!strchr(set, text[length]))
        length++;
    return length;
}

static void swap(char *a, char *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        char held = a[i];
        a[i] = b[i];
        b[i] = held;
    }
}

/* Shell sort, which needs no memory and no recursion. */
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    char *bytes = items;
    for (size_t gap = count; gap > 1;) {
        gap = gap / 3 + 1;
        size_t step = gap * size;
        for (size_t next = step; next < count * size; next += size)
            for (size_t i = next; i >= step && compare(bytes + i - step, bytes + i) > 0; i -= step)
                swap(bytes + i - step, bytes + i, size);
    }
}
