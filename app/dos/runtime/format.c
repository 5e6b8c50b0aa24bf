/* The printf family. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { PRINT_SIZE = 10240 };

typedef struct FormatOutput {
    char *text;
    size_t size, length; /* the length counts on past the size */
} FormatOutput;

typedef struct FormatField {
    bool is_left_aligned;
    char padding;
    int width, precision, longs;
} FormatField;

static void put(FormatOutput *output, char character)
{
    if (++output->length < output->size)
        output->text[output->length - 1] = character;
}

static void put_field(FormatOutput *output, const FormatField *field, const char *text, int length)
{
    for (int i = length; !field->is_left_aligned && i < field->width; i++)
        put(output, field->padding);
    for (int i = 0; i < length; i++)
        put(output, text[i]);
    for (int i = length; field->is_left_aligned && i < field->width; i++)
        put(output, ' ');
}

static void put_number(FormatOutput *output, const FormatField *field, char kind,
                       va_list *arguments)
{
    uint64_t number = field->longs == 2 ? va_arg(*arguments, uint64_t)
                      : kind == 'd'     ? (uint64_t)va_arg(*arguments, int)
                                        : va_arg(*arguments, unsigned);
    bool negative = kind == 'd' && (int64_t)number < 0;
    unsigned base = kind == 'x' ? 16 : 10;
    char digits[sizeof "18446744073709551615"], *end = digits + sizeof digits, *first = end;
    for (number = negative ? -number : number; number || first == end; number /= base)
        *--first = "0123456789abcdef"[number % base];
    if (negative)
        *--first = '-';
    put_field(output, field, first, end - first);
}

static int read_count(const char **format, va_list *arguments)
{
    if (**format == '*') {
        ++*format;
        return va_arg(*arguments, int);
    }
    int count = 0;
    while (**format >= '0' && **format <= '9')
        count = 10 * count + *(*format)++ - '0';
    return count;
}

/* Reads a conversion's flags, width, precision and size. Leaves `format` at its letter. */
static FormatField read_field(const char **format, va_list *arguments)
{
    FormatField field = {.is_left_aligned = **format == '-', .precision = INT32_MAX};
    *format += field.is_left_aligned;
    field.padding = **format == '0' ? '0' : ' ';
    field.width = read_count(format, arguments);
    if (**format == '.') {
        ++*format;
        field.precision = read_count(format, arguments);
    }
    for (; **format == 'l' || **format == 'z'; ++*format)
        field.longs++;
    return field;
}

static void put_argument(FormatOutput *output, const FormatField *field, char kind,
                         va_list *arguments)
{
    if (kind == 's') {
        const char *text = va_arg(*arguments, const char *);
        int length = 0;
        while (length < field->precision && text[length])
            length++;
        put_field(output, field, text, length);
    } else if (kind == 'c' || kind == '%') {
        put(output, kind == 'c' ? (char)va_arg(*arguments, int) : kind);
    } else {
        put_number(output, field, kind, arguments);
    }
}

int vsnprintf(char *text, size_t size, const char *format, va_list arguments)
{
    FormatOutput output = {text, size, 0};
    for (; *format; format++) {
        if (*format == '%') {
            format++;
            FormatField field = read_field(&format, &arguments);
            put_argument(&output, &field, *format, &arguments);
        } else {
            put(&output, *format);
        }
    }
    if (size)
        text[output.length < size ? output.length : size - 1] = '\0';
    return (int)output.length;
}

int snprintf(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return length;
}

/* The standard streams end lines in CR LF. Every other file is binary. */
static int print(FILE *file, const char *format, va_list arguments)
{
    char text[PRINT_SIZE];
    int length = vsnprintf(text, sizeof text, format, arguments);
    for (const char *line = text; *line;) {
        size_t count = strcspn(line, file == stdout || file == stderr ? "\n" : "");
        fwrite(line, 1, count, file);
        line += count;
        if (*line) {
            fwrite("\r\n", 1, 2, file);
            line++;
        }
    }
    return length;
}

int printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = print(stdout, format, arguments);
    va_end(arguments);
    return length;
}

int fprintf(FILE *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = print(file, format, arguments);
    va_end(arguments);
    return length;
}
