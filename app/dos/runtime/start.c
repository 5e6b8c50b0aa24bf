/* Start-up and exit: from the DOS stub to main(), with its command line, and back to DOS. */
#include <go32.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/dos/runtime/runtime.h"

enum { PSP_ENVIRONMENT = 0x2C, PSP_TAIL = 0x80, PATH_SIZE = 128 };
enum { ARGUMENT_LIMIT = 256, TEXT_SIZE = 16384, WRONG_USAGE = 2, EXIT_FUNCTION_LIMIT = 32 };

int main(int argc, char **argv);

static char *arguments[ARGUMENT_LIMIT + 1];
static int argument_count;
static char files_text[TEXT_SIZE]; /* of every @FILE */
static size_t files_used;
static void (*exit_functions[EXIT_FUNCTION_LIMIT])(void);
static int exit_function_count;

static _Noreturn void refuse(const char *cause)
{
    fprintf(stderr, "kinlamp: %s\n", cause);
    exit(WRONG_USAGE);
}

/* Unquotes the next word where it lies. As in DJGPP, either kind of quote holds a word together,
 * and a backslash is special only before a quote. Returns NULL at the end. */
static char *take_word(char **rest)
{
    static const char BLANKS[] = " \t\r\n\x1A";
    char *from = *rest + strspn(*rest, BLANKS), *word = from, *to = from, quote = 0;
    if (!*from)
        return NULL;
    for (; *from && (quote || !strchr(BLANKS, *from)); from++) {
        if (*from == '\\' && (from[1] == '"' || from[1] == '\''))
            *to++ = *++from;
        else if (*from == quote)
            quote = 0;
        else if (!quote && (*from == '"' || *from == '\''))
            quote = *from;
        else
            *to++ = *from;
    }
    *rest = from + (*from != '\0');
    *to = '\0';
    return word;
}

static void add_argument(char *word)
{
    if (argument_count == ARGUMENT_LIMIT)
        refuse("there are more than 255 arguments");
    arguments[argument_count++] = word;
}

static bool add_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    char *text = files_text + files_used;
    files_used += fread(text, 1, TEXT_SIZE - files_used, file) + 1;
    fclose(file);
    if (files_used > TEXT_SIZE)
        refuse("the @FILE is longer than the limit of 16383 bytes");
    for (char *word; (word = take_word(&text));)
        add_argument(word);
    return true;
}

/* The program's own path follows the environment's last string, an empty string and a count. */
static void read_own_path(unsigned psp, char path[PATH_SIZE])
{
    unsigned short environment = 0, pair = 1;
    far_read(psp, PSP_ENVIRONMENT, sizeof environment, &environment);
    unsigned long offset = 0;
    while (pair)
        far_read(environment, offset++, sizeof pair, &pair);
    for (int i = 0; i < PATH_SIZE - 1 && (i == 0 || path[i - 1]); i++)
        far_read(environment, offset + 3 + i, 1, &path[i]);
}

void runtime_start(unsigned stub_selector)
{
    static char path[PATH_SIZE], tail[PATH_SIZE + 1];
    StubInfo stub = {0};
    far_read(stub_selector, 0, sizeof stub, &stub);
    __tb = stub.buffer_segment * 16UL;
    dpmi_begin();

    read_own_path(stub.psp_selector, path);
    add_argument(path);
    far_read(stub.psp_selector, PSP_TAIL, PATH_SIZE, tail);
    char *rest = tail + 1;
    rest[tail[0] & (PATH_SIZE - 1)] = '\0';
    for (char *word; (word = take_word(&rest));)
        if (*word != '@' || !add_file(word + 1))
            add_argument(word);
    exit(main(argument_count, arguments));
}

int atexit(void (*function)(void))
{
    if (exit_function_count == EXIT_FUNCTION_LIMIT)
        return -1;
    exit_functions[exit_function_count++] = function;
    return 0;
}

void exit(int status)
{
    while (exit_function_count)
        exit_functions[--exit_function_count]();
    runtime_exit(status);
}

void runtime_exit(int status)
{
    __asm__ volatile("int $0x21" : : "a"(0x4C00 | (status & 0xFF)));
    __builtin_unreachable();
}
