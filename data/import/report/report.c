#include "data/import/report/report.h"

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

void report_warning(Report *report, const char *path, int line, const char *format, ...)
{
    char text[REPORT_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (report->warnings)
        warnings_add(report->warnings, path, line, text);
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
