/* Named results on standard output: a line each, or one JSON object. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Start with `json` set and the rest zero. Give at least one result, and then end. */
typedef struct Results {
    bool json;
    int count;
} Results;

void results_number(Results *results, const char *name, uint64_t number);
void results_milliseconds(Results *results, const char *name, uint64_t nanoseconds);
void results_flag(Results *results, const char *name, bool flag);
void results_text(Results *results, const char *name, const char *text); /* escapes it */
void results_list(Results *results, const char *name, const char *const *texts, int count);
void results_end(const Results *results);
