#pragma once

#include <stddef.h>

int memcmp(const void *a, const void *b, size_t size);
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int value, size_t size);
char *strchr(const char *text, int character);
int strcmp(const char *a, const char *b);
size_t strcspn(const char *text, const char *set);
char *strerror(int code);
size_t strlen(const char *text);
int strncmp(const char *a, const char *b, size_t limit);
char *strrchr(const char *text, int character);
size_t strspn(const char *text, const char *set);
