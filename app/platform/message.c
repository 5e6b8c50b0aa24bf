#include "app/platform/message.h"

#include <stdarg.h>
#include <stdio.h>

enum { MESSAGE_SIZE = 8192 };

__attribute__((format(printf, 1, 0))) static void print_line(const char *format, va_list arguments)
{
    char text[MESSAGE_SIZE];
    char escaped[MESSAGE_SIZE];
    vsnprintf(text, sizeof text, format, arguments);
    message_escape(escaped, sizeof escaped, text, ESCAPE_TERMINAL);
    fprintf(stderr, "kinlamp: %s\n", escaped);
}

void message_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

void message_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}
