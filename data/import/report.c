#include "data/import/report.h"

#include <stdarg.h>
#include <stdio.h>

bool report_error(Report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->error, sizeof report->error, format, arguments);
    va_end(arguments);
    return false;
}

void report_warning(Report *report, const char *format, ...)
{
    char line[REPORT_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (report->on_warning)
        report->on_warning(report->context, line);
}

void report_progress(Report *report, const char *stage, double portion)
{
    if (report->on_progress)
        report->on_progress(report->context, stage, portion);
}

void report_input(Report *report, const char *path)
{
    if (report->on_input)
        report->on_input(report->context, path);
}
