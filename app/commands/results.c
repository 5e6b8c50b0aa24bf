#include "app/commands/results.h"

#include <inttypes.h>
#include <stdio.h>

#include "app/platform/message.h"

enum { NUMBER_SIZE = 32, TEXT_SIZE = 16384 /* the longest warning, with every byte escaped */ };

static void print_result(Results *results, const char *name, const char *quote, const char *value)
{
    if (results->json)
        printf("%s\"%s\": %s%s%s", results->count ? ", " : "{", name, quote, value, quote);
    else
        printf("%-18s %s\n", name, value);
    results->count++;
}

void results_number(Results *results, const char *name, uint64_t number)
{
    char value[NUMBER_SIZE];
    snprintf(value, sizeof value, "%" PRIu64, number);
    print_result(results, name, "", value);
}

void results_milliseconds(Results *results, const char *name, uint64_t nanoseconds)
{
    uint64_t steps = (nanoseconds + 50) / 100; /* of the last digit */
    char value[NUMBER_SIZE];
    snprintf(value, sizeof value, "%" PRIu64 ".%04" PRIu64, steps / 10000, steps % 10000);
    print_result(results, name, "", value);
}

void results_flag(Results *results, const char *name, bool flag)
{
    print_result(results, name, "", flag ? "true" : "false");
}

void results_text(Results *results, const char *name, const char *text)
{
    char value[TEXT_SIZE];
    message_escape(value, sizeof value, text, results->json ? ESCAPE_JSON : ESCAPE_TERMINAL);
    print_result(results, name, "\"", value);
}

void results_begin_list(Results *results, const char *name)
{
    results->list_name = name;
    results->list_length = 0;
    if (results->json)
        print_result(results, name, "", "[");
}

void results_add_to_list(Results *results, const char *text)
{
    if (results->json) {
        char value[TEXT_SIZE];
        message_escape(value, sizeof value, text, ESCAPE_JSON);
        printf("%s\"%s\"", results->list_length ? ", " : "", value);
    } else {
        results_text(results, results->list_length ? "" : results->list_name, text);
    }
    results->list_length++;
}

void results_end_list(const Results *results)
{
    if (results->json)
        printf("]");
}

void results_end(const Results *results)
{
    if (results->json)
        printf("}\n");
}
