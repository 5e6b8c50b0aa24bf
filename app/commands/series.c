#include "app/commands/series.h"

#include <string.h>

#include "data/base/text.h"

/* The length of the placeholder that `text` begins with, or 0. A width of two digits must start
 * with 0, so that the %20 of a name from the web, as in My%20docs, is not taken for one. */
static size_t placeholder_length(const char *text)
{
    size_t digits = *text == '%' ? strspn(text + 1, "0123456789") : 0;
    return *text == '%' && digits <= 1U + (text[1] == '0') && text[1 + digits] == 'd' ? digits + 2
                                                                                      : 0;
}

static bool is_percent_sign(const char *text)
{
    return text[0] == '%' && text[1] == '%';
}

int series_count_numbers(const char *pattern)
{
    int count = 0;
    for (; *pattern; pattern += 1 + is_percent_sign(pattern))
        count += placeholder_length(pattern) > 0;
    return count;
}

bool series_name(char *name, size_t size, const char *pattern, uint32_t number)
{
    Writer writer = text_writer(name, size);
    while (*pattern) {
        size_t length = placeholder_length(pattern);
        Fixed16 width = 0;
        if (length > 2)
            text_parse_number(pattern + 1, length - 2, &width);
        if (length)
            text_write_padded(&writer, (int32_t)number, width / FIXED16_ONE, '0');
        else
            text_write_span(&writer, (TextSpan){pattern, 1});
        pattern += length ? length : 1U + is_percent_sign(pattern);
    }
    return writer.room > 0;
}
