#include "data/base/text.h"

#include "data/base/assert.h"

static bool is_one_of(char character, const char *set)
{
    for (; *set; set++)
        if (*set == character)
            return true;
    return false;
}

static const char WHITE_SPACE[] = " \t\n\v\f\r";

static void skip(TextSpan *span, size_t count)
{
    span->start += count;
    span->length -= count;
}

/* Takes the first character if it is one of `set`. */
static bool take_one_of(TextSpan *rest, const char *set)
{
    if (rest->length == 0 || !is_one_of(*rest->start, set))
        return false;
    skip(rest, 1);
    return true;
}

static TextSpan take_run_of(TextSpan *rest, const char *set)
{
    TextSpan run = {rest->start, 0};
    while (take_one_of(rest, set))
        run.length++;
    return run;
}

TextSpan text_span(const char *string)
{
    TextSpan span = {string, 0};
    while (string[span.length])
        span.length++;
    return span;
}

bool text_equals(TextSpan span, const char *string)
{
    for (size_t i = 0; i < span.length; i++)
        if (!string[i] || string[i] != span.start[i])
            return false;
    return !string[span.length];
}

TextSpan text_trim(TextSpan span)
{
    take_run_of(&span, WHITE_SPACE);
    while (span.length && is_one_of(span.start[span.length - 1], WHITE_SPACE))
        span.length--;
    return span;
}

TextSpan text_take_until(TextSpan *rest, const char *separators)
{
    TextSpan taken = {rest->start, 0};
    for (; rest->length && !take_one_of(rest, separators); taken.length++)
        skip(rest, 1);
    return taken;
}

TextSpan text_take_word(TextSpan *rest)
{
    take_run_of(rest, WHITE_SPACE);
    return text_take_until(rest, WHITE_SPACE);
}

/* A number as it was written, less its sign. */
typedef struct Decimal {
    TextSpan whole, fraction;
    int32_t exponent;
} Decimal;

enum { DIGIT_LIMIT = 1000 }; /* in one number */

static TextSpan take_digits(TextSpan *rest)
{
    return take_run_of(rest, "0123456789");
}

static int32_t take_sign(TextSpan *rest)
{
    return take_one_of(rest, "+") || !take_one_of(rest, "-") ? 1 : -1;
}

static bool read_decimal(TextSpan rest, Decimal *decimal)
{
    *decimal = (Decimal){.whole = take_digits(&rest)};
    if (take_one_of(&rest, "."))
        decimal->fraction = take_digits(&rest);
    if (take_one_of(&rest, "eE")) {
        int32_t sign = take_sign(&rest), size = 0;
        TextSpan digits = take_digits(&rest);
        if (digits.length == 0)
            return false;
        for (size_t i = 0; i < digits.length; i++)
            size = int_min(size * 10 + digits.start[i] - '0', 2 * DIGIT_LIMIT);
        decimal->exponent = sign * size;
    }
    size_t digit_count = decimal->whole.length + decimal->fraction.length;
    return rest.length == 0 && digit_count > 0 && digit_count <= DIGIT_LIMIT;
}

/* The digit at `place`, counting from the first that was written. Beyond both ends it is 0. */
static uint32_t digit_at(const Decimal *decimal, int32_t place)
{
    int32_t in_fraction = place - (int32_t)decimal->whole.length;
    if (place < 0 || in_fraction >= (int32_t)decimal->fraction.length)
        return 0;
    return (in_fraction < 0 ? decimal->whole.start[place] : decimal->fraction.start[in_fraction]) -
           '0';
}

bool text_parse_number(const char *text, size_t length, Fixed16 *number)
{
    TextSpan rest = text_trim((TextSpan){text, length});
    int32_t sign = take_sign(&rest);
    Decimal decimal;
    if (!read_decimal(rest, &decimal))
        return false;
    int32_t point = (int32_t)decimal.whole.length + decimal.exponent;
    uint32_t whole = 0;
    for (int32_t place = 0; place < point; place++) {
        whole = whole * 10 + digit_at(&decimal, place);
        if (whole > INT16_MAX)
            return false;
    }
    /* The fraction gets one bit more than a Fixed16 has, for rounding. N decimal places settle N
     * bits exactly. */
    enum { FRACTION_BITS = 16 + 1 };
    uint32_t fraction = 0;
    for (int32_t place = point + FRACTION_BITS - 1; place >= point; place--)
        fraction = ((digit_at(&decimal, place) << FRACTION_BITS) + fraction) / 10;
    uint32_t size = (whole << 16) + ((fraction + 1) >> 1);
    if (size > INT32_MAX)
        return false;
    *number = sign * (Fixed16)size;
    return true;
}

bool text_parse_pose(const char *text, size_t length, Pose *pose)
{
    TextSpan rest = {text, length};
    Fixed16 numbers[5];
    for (int i = 0; i < 5; i++) {
        TextSpan word = text_take_word(&rest);
        if (!text_parse_number(word.start, word.length, &numbers[i]))
            return false;
    }
    if (text_trim(rest).length)
        return false;
    *pose = (Pose){vector_make(numbers[0], numbers[1], numbers[2]), numbers[3], numbers[4]};
    return true;
}

Writer text_writer(char *buffer, size_t size)
{
    ASSERT(size > 0);
    *buffer = '\0';
    return (Writer){buffer, size - 1};
}

void text_write_span(Writer *writer, TextSpan span)
{
    for (size_t i = 0; i < span.length && writer->room; i++, writer->room--)
        *writer->next++ = span.start[i];
    *writer->next = '\0';
}

void text_write(Writer *writer, const char *string)
{
    text_write_span(writer, text_span(string));
}

static void write_digit(Writer *writer, uint32_t digit)
{
    text_write_span(writer, (TextSpan){&"0123456789"[digit], 1});
}

void text_write_line(Writer *writer, const char *string)
{
    text_write(writer, string);
    text_write(writer, *string ? "\n" : "");
}

void text_write_whole(Writer *writer, uint32_t number)
{
    if (number >= 10)
        text_write_whole(writer, number / 10);
    write_digit(writer, number % 10);
}

void text_write_number(Writer *writer, Fixed16 number)
{
    uint32_t size = (uint32_t)wide_abs(number), fraction = size % FIXED16_ONE;
    text_write(writer, number < 0 ? "-" : "");
    text_write_whole(writer, size >> 16);
    if (fraction == 0)
        return;
    /* Places are added until the nearest decimal is within half a bit. Five always are. */
    uint32_t scale = 1, places = 0;
    do {
        scale *= 10;
        places = (uint32_t)(((uint64_t)fraction * scale + FIXED16_ONE / 2) >> 16);
    } while (2 * wide_abs(((int64_t)places << 16) - (int64_t)fraction * scale) >= scale);
    text_write(writer, ".");
    for (scale /= 10; scale; scale /= 10)
        write_digit(writer, places / scale % 10);
}

void text_write_pose(Writer *writer, Pose pose)
{
    const Fixed16 numbers[] = {pose.position.x, pose.position.y, pose.position.z, pose.yaw,
                               pose.pitch};
    for (int i = 0; i < 5; i++) {
        text_write(writer, i ? " " : "");
        text_write_number(writer, numbers[i]);
    }
}

void text_write_padded(Writer *writer, int32_t number, int32_t width, char pad)
{
    char digits[sizeof "-2147483648"];
    Writer bare = text_writer(digits, sizeof digits);
    text_write(&bare, number < 0 ? "-" : "");
    text_write_whole(&bare, (uint32_t)wide_abs(number));
    for (int32_t length = (int32_t)(bare.next - digits); length < width; length++)
        text_write_span(writer, (TextSpan){&pad, 1});
    text_write(writer, digits);
}
