/* message_escape() on Linux, for terminals that speak UTF-8. */
#include "app/platform/message.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { PIECE_SIZE = 8, LAST_OF_FOUR_DIGITS = 0xFFFF };

/* Spells the first character of `text` in `piece`, and returns how many bytes it took. */
static size_t escape_character(char piece[PIECE_SIZE], const char *text, Escape escape)
{
    wchar_t character = 0;
    size_t length = mbrtowc(&character, text, strnlen(text, 4), &(mbstate_t){0});
    if (length > 4 || (character > LAST_OF_FOUR_DIGITS && !iswprint(character))) {
        length = 1;
        character = (unsigned char)*text;
    } else if (iswprint(character)) {
        const char *guard = escape == ESCAPE_JSON && strchr("\"\\", *text) ? "\\" : "";
        snprintf(piece, PIECE_SIZE, "%s%.*s", guard, (int)length, text);
        return length;
    }
    if (escape == ESCAPE_JSON) {
        snprintf(piece, PIECE_SIZE, "\\u%04x", (unsigned short)character);
        return length;
    }
    snprintf(piece, PIECE_SIZE, "\\x%02x", (unsigned char)*text);
    return 1;
}

void message_escape(char *escaped, size_t size, const char *text, Escape escape)
{
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(utf8);
    size_t used = 0;
    while (*text) {
        char piece[PIECE_SIZE];
        text += escape_character(piece, text, escape);
        size_t length = strlen(piece);
        if (used + length >= size)
            break;
        memcpy(escaped + used, piece, length);
        used += length;
    }
    escaped[used] = '\0';
    uselocale(before);
    if (utf8)
        freelocale(utf8);
}
