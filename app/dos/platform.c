/* One thread, and a screen that is sure only of ASCII. */
#include "app/platform/platform.h"

#include <stdio.h>
#include <string.h>

#include "app/platform/message.h"

int platform_start_jobs(kl_jobs *jobs, int threads)
{
    (void)threads;
    *jobs = (kl_jobs){0};
    return 1;
}

void platform_stop_jobs(kl_jobs *jobs)
{
    (void)jobs;
}

void message_escape(char *escaped, size_t size, const char *text, Escape escape)
{
    bool json = escape == ESCAPE_JSON;
    size_t used = 0;
    for (; *text; text++) {
        unsigned byte = (uint8_t)*text;
        char piece[sizeof "\\u00ff"];
        size_t length = byte < ' ' || byte > '~'
                            ? snprintf(piece, sizeof piece, json ? "\\u%04x" : "\\x%02x", byte)
                            : snprintf(piece, sizeof piece, "%s%c",
                                       json && strchr("\"\\", *text) ? "\\" : "", *text);
        if (used + length >= size)
            break;
        memcpy(escaped + used, piece, length);
        used += length;
    }
    escaped[used] = '\0';
}
