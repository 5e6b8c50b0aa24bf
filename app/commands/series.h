/* The names of numbered pictures, written as ffmpeg writes them: %d or %04d stands for the number,
 * and beside that %% for a percent sign. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How many placeholders for a number `pattern` has. */
int series_count_numbers(const char *pattern);

/* Writes `pattern` with `number` in its placeholder. Returns false if the name does not fit. */
bool series_name(char *name, size_t size, const char *pattern, uint32_t number);
