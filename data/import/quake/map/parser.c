#include "data/import/quake/map/parser.h"

#include <stdlib.h>
#include <string.h>

typedef struct MapParser {
    const char *next, *end; /* there is a zero at `end` */
    int line;
    int brush_count, side_count, key_count;
    const char *path;
    Report *report;
} MapParser;

static bool is_blank(char letter)
{
    return letter != '\0' && (unsigned char)letter <= ' ';
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while ((unsigned char)text[length] > ' ')
        length++;
    return length;
}

/* Skips blanks and comments, and returns what follows them. */
static char peek(MapParser *parser)
{
    for (const char *next = parser->next;; next++) {
        if (*next == ';' || (*next == '/' && next[1] == '/'))
            next += strcspn(next, "\r\n");
        if (!is_blank(*next)) {
            parser->next = next;
            return *next;
        }
        parser->line += *next == '\n' || (*next == '\r' && next[1] != '\n');
    }
}

static bool take(MapParser *parser, char symbol)
{
    bool found = peek(parser) == symbol;
    parser->next += found;
    return found;
}

static bool expected(MapParser *parser, const char *what)
{
    enum { QUOTED_MOST = 24 };
    size_t length = word_length(parser->next);
    if (parser->next + length == parser->end)
        return report_error(parser->report, "%s:%d: the file is cut off: it ends without %s",
                            parser->path, parser->line, what);
    if (!*parser->next)
        return report_error(parser->report, "%s:%d: found a zero byte; a .map file is plain text",
                            parser->path, parser->line);
    return report_error(parser->report, "%s:%d: expected %s but found '%.*s'", parser->path,
                        parser->line, what, length < QUOTED_MOST ? (int)length : QUOTED_MOST,
                        parser->next);
}

static bool too_many(MapParser *parser, int limit, const char *what)
{
    return report_error(parser->report, "%s:%d: past the limit of %d %s", parser->path,
                        parser->line, limit, what);
}

static bool read_symbol(MapParser *parser, char symbol)
{
    return take(parser, symbol) || expected(parser, (char[]){'\'', symbol, '\'', '\0'});
}

static bool ends_number(char letter)
{
    return (unsigned char)letter <= ' ' || strchr("()[]}/", letter);
}

/* Most numbers are small and whole, and strtod would spend most of the parser's time on them. */
static double to_number(const char *text, char **end)
{
    enum { DIGITS_MOST = 9 };
    const char *digits = text + (*text == '-');
    int whole = 0;
    int count = 0;
    for (; count < DIGITS_MOST && digits[count] >= '0' && digits[count] <= '9'; count++)
        whole = whole * 10 + digits[count] - '0';
    if (count == 0 || digits[count] != ' ')
        return strtod(text, end);
    *end = (char *)digits + count;
    return *text == '-' ? -whole : whole;
}

/* Editors have been known to write NaN as a texture axis, so NaN is accepted. */
static bool read_numbers(MapParser *parser, double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        char *end;
        peek(parser);
        numbers[i] = to_number(parser->next, &end);
        if (end == parser->next || !ends_number(*end))
            return expected(parser, "a number");
        parser->next = end;
    }
    return true;
}

/* A backslash escapes a quote, unless the quote ends the line: then the backslash ends a Windows
 * path. */
static bool is_escaped_quote(const char *text)
{
    return text[0] == '\\' && text[1] == '"' && !strchr("\r\n", text[2 + strspn(text + 2, " \t")]);
}

static bool read_string(MapParser *parser, char **string)
{
    if (!read_symbol(parser, '"'))
        return false;
    const char *start = parser->next;
    for (; *parser->next != '"'; parser->next += is_escaped_quote(parser->next) ? 2 : 1) {
        if (!*parser->next)
            return expected(parser, "a closing quote");
        parser->line += *parser->next == '\n';
    }
    *string = strndup(start, parser->next++ - start);
    char *kept = *string;
    for (const char *letter = *string; *letter; letter++)
        if (*letter != '\r' && !(letter[0] == '\\' && letter[1] == '"'))
            *kept++ = *letter;
    *kept = '\0';
    return true;
}

/* A texture name is any word, even one that starts with a brace. A name with a space in it is
 * quoted. */
static bool read_texture_name(MapParser *parser, char name[MAP_NAME_SIZE])
{
    bool quoted = take(parser, '"');
    size_t length = quoted ? strcspn(parser->next, "\"\r\n") : word_length(parser->next);
    if (length == 0 && !quoted)
        return expected(parser, "a texture name");
    if (length >= MAP_NAME_SIZE)
        return too_many(parser, MAP_NAME_SIZE - 1, "letters in a texture name");
    for (size_t i = 0; i < length; i++) {
        char letter = *parser->next++;
        name[i] = letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
    }
    return !quoted || read_symbol(parser, '"');
}

/* Quake 2 and 3 end a side with its contents, its surface flags and a value. QuArK ends it with a
 * comment that says to align the texture by the three points. */
static bool read_extras(MapParser *parser, MapSide *side)
{
    enum { CONTENTS_SOLID = 1, CONTENTS_DETAIL = 1 << 27 }; /* neither changes the picture */
    double extras[3] = {0};
    int count = 0;
    for (;; count++) {
        side->has_quark_alignment |=
            strncmp(parser->next + strspn(parser->next, " \t"), "//TX", 4) == 0;
        if (strchr("(}", peek(parser)))
            break;
        if (!read_numbers(parser, &extras[int_min(count, 2)], 1))
            return false;
    }
    uint32_t contents = (uint32_t)fmin(fabs(extras[0]), UINT32_MAX);
    side->has_flags =
        count > 1 && (contents & ~(CONTENTS_SOLID | CONTENTS_DETAIL) || extras[1] != 0);
    return true;
}

static bool read_alignment(MapParser *parser, MapSide *side)
{
    side->has_axes = peek(parser) == '[';
    for (int i = 0; i < 2; i++) {
        if (side->has_axes &&
            !(read_symbol(parser, '[') && read_numbers(parser, side->axes[i].axis, 3)))
            return false;
        if (!read_numbers(parser, &side->shift[i], 1) ||
            (side->has_axes && !read_symbol(parser, ']')))
            return false;
    }
    if (!read_numbers(parser, &side->rotation, 1) || !read_numbers(parser, side->scale, 2))
        return false;
    return read_extras(parser, side);
}

static bool read_side(MapParser *parser, MapSide *side)
{
    *side = (MapSide){.line = parser->line};
    for (int i = 0; i < 3; i++) {
        if (!read_symbol(parser, '(') || !read_numbers(parser, side->points[i].axis, 3) ||
            !read_symbol(parser, ')'))
            return false;
        if (!isfinite(point_length(side->points[i])))
            return report_error(parser->report, "%s:%d: a coordinate is not a finite number",
                                parser->path, parser->line);
    }
    return read_texture_name(parser, side->texture) && read_alignment(parser, side);
}

static bool read_brush(MapParser *parser, MapBrush *brush)
{
    *brush = (MapBrush){.line = parser->line};
    if (++parser->brush_count > MAP_BRUSH_LIMIT)
        return too_many(parser, MAP_BRUSH_LIMIT, "brushes");
    while (peek(parser) == '(') {
        if (COUNT(brush->sides) == MAP_SIDE_LIMIT)
            return too_many(parser, MAP_SIDE_LIMIT, "sides on a brush");
        if (++parser->side_count > MAP_TOTAL_LIMIT)
            return too_many(parser, MAP_TOTAL_LIMIT, "sides in all");
        if (!read_side(parser, arraddnptr(brush->sides, 1)))
            return false;
    }
    bool is_patch = strncmp(parser->next, "patchDef", strlen("patchDef")) == 0;
    if (is_patch || strncmp(parser->next, "brushDef", strlen("brushDef")) == 0)
        return report_error(parser->report, "%s:%d: Quake 3's %s", parser->path, parser->line,
                            is_patch ? "curved patches are not read; remove them"
                                     : "brush primitives are not read; save the map in standard "
                                       "or Valve 220 form");
    return take(parser, '}') || expected(parser, "a side in Quake or Valve 220 form, or '}'");
}

static bool read_pair(MapParser *parser, Entity *entity)
{
    if (COUNT(entity->pairs) == MAP_KEY_LIMIT)
        return too_many(parser, MAP_KEY_LIMIT, "keys on an entity");
    if (++parser->key_count > MAP_TOTAL_LIMIT)
        return too_many(parser, MAP_TOTAL_LIMIT, "keys in all");
    arrput(entity->pairs, (EntityPair){.line = parser->line});
    EntityPair *pair = &arrlast(entity->pairs);
    return read_string(parser, &pair->key) && read_string(parser, &pair->value);
}

static bool read_entity(MapParser *parser, MapEntity *entity)
{
    *entity = (MapEntity){.keys.line = parser->line};
    while (!take(parser, '}')) {
        bool read = take(parser, '{')     ? read_brush(parser, arraddnptr(entity->brushes, 1))
                    : peek(parser) == '"' ? read_pair(parser, &entity->keys)
                                          : expected(parser, "a key, a brush or '}'");
        if (!read)
            return false;
    }
    return true;
}

bool map_parse(MapEntity **entities, const FileBytes *text, const char *path, Report *report)
{
    static const char UTF8_MARK[] = "\xEF\xBB\xBF";
    const char *start = (const char *)text->bytes;
    MapParser parser = {start, start + text->size, .line = 1, .path = path, .report = report};
    if (strncmp(start, UTF8_MARK, strlen(UTF8_MARK)) == 0)
        parser.next += strlen(UTF8_MARK);
    if (peek(&parser) != '{')
        return report_error(report,
                            "%s:%d: not a .map file, which is ASCII or UTF-8 text that "
                            "starts with '{'",
                            path, parser.line);

    while (take(&parser, '{')) {
        if (COUNT(*entities) == MAP_ENTITY_LIMIT)
            return too_many(&parser, MAP_ENTITY_LIMIT, "entities");
        if (!read_entity(&parser, arraddnptr(*entities, 1)))
            return false;
    }
    return parser.next == parser.end || expected(&parser, "'{'");
}

static void map_entity_free(MapEntity *entity)
{
    FOR_EACH (brush, entity->brushes) {
        FOR_EACH (side, brush->sides)
            polygon_free(&side->polygon);
        arrfree(brush->sides);
    }
    arrfree(entity->brushes);
    entity_free(&entity->keys);
}

void map_entities_free(MapEntity *entities)
{
    FOR_EACH (entity, entities)
        map_entity_free(entity);
    arrfree(entities);
}
