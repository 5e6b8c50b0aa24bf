/* One kernel, one thread, and a screen that is sure only of ASCII. */
#include "app/platform/platform.h"

#include <stdio.h>
#include <string.h>

#include "app/platform/message.h"

const Kernel *platform_choose_kernel(Cpu *cpu)
{
    if (*cpu > CPU_SCALAR) {
        message_error("--cpu %s: that kernel is not in this build; try --cpu scalar",
                      cpu_names[*cpu]);
        return NULL;
    }
    *cpu = CPU_SCALAR;
    return &kernel_scalar;
}

int platform_start_jobs(Jobs *jobs, int threads)
{
    (void)threads;
    *jobs = (Jobs){0};
    return 1;
}

void platform_stop_jobs(Jobs *jobs)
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
