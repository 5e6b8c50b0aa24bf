/* message_escape() on DOS, whose screen is sure only of ASCII. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "app/platform/message.h"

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
