#include "app/results.h"

#include <inttypes.h>
#include <stdio.h>

#include "app/message.h"

enum { VALUE_SIZE = 1024 };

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
    char value[VALUE_SIZE];
    snprintf(value, sizeof value, "%" PRIu64, number);
    print_result(results, name, "", value);
}

void results_milliseconds(Results *results, const char *name, uint64_t nanoseconds)
{
    uint64_t steps = (nanoseconds + 50) / 100; /* of the last digit */
    char value[VALUE_SIZE];
    snprintf(value, sizeof value, "%" PRIu64 ".%04" PRIu64, steps / 10000, steps % 10000);
    print_result(results, name, "", value);
}

void results_flag(Results *results, const char *name, bool flag)
{
    print_result(results, name, "", flag ? "true" : "false");
}

void results_text(Results *results, const char *name, const char *text)
{
    char value[VALUE_SIZE];
    message_escape(value, sizeof value, text, results->json ? ESCAPE_JSON : ESCAPE_TERMINAL);
    print_result(results, name, "\"", value);
}

void results_list(Results *results, const char *name, const char *const *texts, int count)
{
    if (!results->json) {
        for (int i = 0; i < count; i++)
            results_text(results, i ? "" : name, texts[i]);
        return;
    }
    print_result(results, name, "", "[");
    for (int i = 0; i < count; i++) {
        char value[VALUE_SIZE];
        message_escape(value, sizeof value, texts[i], ESCAPE_JSON);
        printf("%s\"%s\"", i ? ", " : "", value);
    }
    printf("]");
}

void results_end(const Results *results)
{
    if (results->json)
        printf("}\n");
}
