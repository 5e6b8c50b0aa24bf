/* Named results on standard output: a line each, or one JSON object. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Start with `json` set and the rest zero. Give at least one result, and then end. */
typedef struct Results {
    bool json;
    int count;
    const char *list_name;
    int list_length;
} Results;

void results_number(Results *results, const char *name, uint64_t number);
void results_milliseconds(Results *results, const char *name, uint64_t nanoseconds);
void results_flag(Results *results, const char *name, bool flag);
void results_text(Results *results, const char *name, const char *text); /* escapes it */

/* A list of texts. Outside JSON, an empty one prints nothing. */
void results_begin_list(Results *results, const char *name);
void results_add_to_list(Results *results, const char *text);
void results_end_list(const Results *results);

void results_end(const Results *results);
