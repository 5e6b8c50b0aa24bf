/* Parsing and formatting without a C library: spans of text, words, numbers and poses. It uses only
 * integer arithmetic, so that every platform agrees. */
#pragma once

#include <stddef.h>

#include "data/math/vector.h"

/* These two parsers read all of the `length` characters, allowing white space around them. A number
 * may have a sign, a fraction and an exponent. It is rounded to the nearest, and must be under
 * 32768. */
bool text_parse_number(const char *text, size_t length, Fixed16 *number);
bool text_parse_pose(const char *text, size_t length, Pose *pose); /* X Y Z YAW PITCH */

/* A string view: some characters of a longer string, with no NUL after them. */
typedef struct TextSpan {
    const char *start;
    size_t length;
} TextSpan;

TextSpan text_span(const char *string);
bool text_equals(TextSpan span, const char *string);

/* Drops the white space at both ends. */
TextSpan text_trim(TextSpan span);

/* Takes the next word off the front of `rest`. It is empty if there is none. */
TextSpan text_take_word(TextSpan *rest);

/* Takes all before the first of `separators` off the front of `rest`, and drops the separator. */
TextSpan text_take_until(TextSpan *rest, const char *separators);

/* A string being written into a buffer. It always ends in a NUL; what does not fit is dropped. */
typedef struct Writer {
    char *next;
    size_t room; /* not counting the NUL */
} Writer;

Writer text_writer(char *buffer, size_t size);
void text_write(Writer *writer, const char *string);
void text_write_line(Writer *writer, const char *string); /* and a newline, unless it is empty */
void text_write_span(Writer *writer, TextSpan span);
void text_write_whole(Writer *writer, uint32_t number);

/* Writes a whole number with `pad` before it, to make up `width` characters. */
void text_write_padded(Writer *writer, int32_t number, int32_t width, char pad);

/* These write the fewest digits that read back as the same value. */
void text_write_number(Writer *writer, Fixed16 number);
void text_write_pose(Writer *writer, Pose pose);
