#pragma once

#include <stdarg.h>
#include <stddef.h>

typedef struct FILE FILE; /* unbuffered, so read and write in large pieces */

extern FILE *const stdout;
extern FILE *const stderr;

#define SEEK_SET 0
#define SEEK_END 2

FILE *fopen(const char *path, const char *mode); /* "rb", "r+b" or "wb" */
int fclose(FILE *file);
size_t fread(void *items, size_t size, size_t count, FILE *file);
size_t fwrite(const void *items, size_t size, size_t count, FILE *file);
int fseek(FILE *file, long offset, int origin);
long ftell(FILE *file);
int remove(const char *path);
int rename(const char *from, const char *to);

/* These know %c, %d, %s, %u and %x, with the flags - and 0, a width, a string's precision, and the
 * sizes l, ll and z. */
int printf(const char *format, ...) __attribute__((format(printf, 1, 2)));
int fprintf(FILE *file, const char *format, ...) __attribute__((format(printf, 2, 3)));
int snprintf(char *text, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
int vsnprintf(char *text, size_t size, const char *format, va_list arguments);
