#include "data/import/model/wavefront.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "data/import/base/array.h"
#include "data/import/model/model_files.h"

enum { NUMBER_LIMIT = 8 /* in one statement */, SHOWN_LENGTH = 40 /* of a word, in a warning */ };

typedef struct Normaliser {
    Wavefront *wavefront;
    const char *path;
    const char *at, *end; /* the text that is still to be read */
    int line, lines_read; /* `line` is where the current statement begins */
    char *statement;      /* the current statement, as an stb_ds array */
    char *output;         /* the rewritten text, as an stb_ds array */
} Normaliser;

#define WARN(normaliser, ...)                                                   \
    report_warning((normaliser)->wavefront->search->report, (normaliser)->path, \
                   (normaliser)->line, __VA_ARGS__)

static void put(Normaliser *normaliser, const char *text)
{
    size_t length = strlen(text);
    if (length)
        memcpy(arraddnptr(normaliser->output, length), text, length);
}

static void put_statement(Normaliser *normaliser, const char *keyword, const char *rest)
{
    put(normaliser, keyword);
    put(normaliser, " ");
    put(normaliser, rest);
    put(normaliser, "\n");
}

/* Appends one line to the statement, with control characters as spaces and none at its end. */
static void read_line(Normaliser *normaliser)
{
    const char *start = normaliser->at, *end = start;
    while (end < normaliser->end && *end != '\n' && *end != '\r')
        end++;
    normaliser->at =
        end + (end < normaliser->end) + (end + 1 < normaliser->end && !memcmp(end, "\r\n", 2));
    normaliser->lines_read++;
    while (end > start && (uint8_t)end[-1] <= ' ')
        end--;
    for (; start < end; start++)
        arrput(normaliser->statement, (uint8_t)*start < ' ' ? ' ' : *start);
}

static char *skip_spaces(char *text)
{
    while (*text == ' ')
        text++;
    return text;
}

/* Ends the first word of `*text` with a zero, and moves on to the next. */
static char *take_word(char **text)
{
    char *word = *text, *end = word;
    while (*end && *end != ' ')
        end++;
    *text = skip_spaces(end);
    *end = '\0';
    return word;
}

/* The next statement that is no comment, or NULL. A backslash joins a line to the next. */
static char *next_statement(Normaliser *normaliser)
{
    while (normaliser->at < normaliser->end) {
        if (normaliser->statement)
            arrdeln(normaliser->statement, 0, arrlen(normaliser->statement));
        normaliser->line = normaliser->lines_read + 1;
        read_line(normaliser);
        int first = 0;
        while (first < COUNT(normaliser->statement) && normaliser->statement[first] == ' ')
            first++;
        if (first == COUNT(normaliser->statement) || normaliser->statement[first] == '#')
            continue;
        while (arrlast(normaliser->statement) == '\\') {
            arrlast(normaliser->statement) = ' ';
            read_line(normaliser);
        }
        arrput(normaliser->statement, '\0');
        if (*skip_spaces(normaliser->statement))
            return skip_spaces(normaliser->statement);
    }
    return NULL;
}

static bool is_among(const char *word, const char *const *words)
{
    while (*words && strcasecmp(word, *words) != 0)
        words++;
    return *words;
}

static const char *skip_digits(const char *text)
{
    while (*text >= '0' && *text <= '9')
        text++;
    return text;
}

/* Exporters write a decimal comma in some locales, and Assimp reads that. */
static bool is_number(const char *word)
{
    const char *start = word + (*word == '-' || *word == '+'), *at = skip_digits(start);
    bool has_point = *at == '.' || *at == ',';
    at = skip_digits(at + has_point);
    if (at == start + has_point)
        return false;
    if (*at == 'e' || *at == 'E') {
        start = at + 1 + (at[1] == '-' || at[1] == '+');
        at = skip_digits(start);
    }
    return at > start && !*at;
}

/* Splits `rest` into `numbers`, up to any comment. Returns their count, or 0 after a warning that
 * ends with `instead`. */
static int read_numbers(Normaliser *normaliser, char *rest, int least,
                        const char *numbers[NUMBER_LIMIT], const char *instead)
{
    int count = 0;
    rest[strcspn(rest, "#")] = '\0';
    while (*rest && count < NUMBER_LIMIT) {
        char *word = take_word(&rest), *last = word + strlen(word) - 1;
        if (*last == ',' && last > word)
            *last = '\0';
        if (!is_number(word)) {
            WARN(normaliser, "\"%.*s\" is not a number; %s", SHOWN_LENGTH, word, instead);
            return 0;
        }
        numbers[count++] = word;
    }
    if (count >= least)
        return count;
    WARN(normaliser, "there are too few numbers; %s", instead);
    return 0;
}

static void put_numbers(Normaliser *normaliser, const char *keyword, const char *const *numbers,
                        int count)
{
    put(normaliser, keyword);
    for (int i = 0; i < count; i++) {
        put(normaliser, numbers[i][0] == '.' || numbers[i][0] == ',' ? " 0" : " ");
        put(normaliser, numbers[i]);
    }
    put(normaliser, "\n");
}

/* A vertex has a position, and then perhaps a weight or a colour. A faulty vertex is still written,
 * so that later indices stay right. */
static void normalise_vertex(Normaliser *normaliser, char *rest)
{
    const char *numbers[NUMBER_LIMIT];
    int count = read_numbers(normaliser, rest, 3, numbers, "the faces at this vertex are left out");
    if (count)
        put_numbers(normaliser, "v", numbers, count >= 6 ? 6 : count == 4 ? 4 : 3);
    else
        put(normaliser, "v nan nan nan\n");
    if (count == 5)
        WARN(normaliser, "a vertex has 5 numbers; the last two are ignored");
}

static void normalise_texture_vertex(Normaliser *normaliser, char *rest)
{
    const char *numbers[NUMBER_LIMIT] = {"0", "0"};
    if (read_numbers(normaliser, rest, 1, numbers, "these texture coordinates become 0"))
        put_numbers(normaliser, "vt", numbers, 2);
    else
        put(normaliser, "vt 0 0\n");
}

static void normalise_normal(Normaliser *normaliser, char *rest)
{
    const char *numbers[NUMBER_LIMIT];
    if (read_numbers(normaliser, rest, 3, numbers, "this normal is made from the faces"))
        put_numbers(normaliser, "vn", numbers, 3);
    else
        put(normaliser, "vn 0 0 0\n");
}

/* Drops plus signs and leading zeros, since Assimp reads an index that has one as two indices. */
static void normalise_face(Normaliser *normaliser, char *rest)
{
    rest[strcspn(rest, "#")] = '\0';
    if (rest[strspn(rest, "0123456789/+- ")]) {
        WARN(normaliser, "a face with an index that is not a whole number is left out");
        return;
    }
    char *kept = rest;
    for (const char *at = rest; *at; at++) {
        bool begins_index = kept == rest || kept[-1] < '0';
        if (!begins_index || !(*at == '+' || (*at == '0' && isdigit((uint8_t)at[1]))))
            *kept++ = *at;
    }
    *kept = '\0';
    put_statement(normaliser, "f", rest);
}

static char *drop_quotes(char *text)
{
    char *kept = text;
    for (const char *at = text; *at; at++)
        if (*at != '"')
            *kept++ = *at;
    *kept = '\0';
    return text;
}

/* When an MTL file is missing, Assimp goes on to try one with the OBJ's own name. */
static void warn_of_missing_library(Normaliser *normaliser, const char *name)
{
    const char *model = basename(normaliser->path);
    char own[NAME_MAX + 1], found[PATH_MAX];
    snprintf(own, sizeof own, "%.*s.mtl", (int)(strlen(model) - strlen(".obj")), model);
    if (model_files_find(normaliser->wavefront->search, own, found)) {
        WARN(normaliser, "the material file %s is missing, so %s is read in its place", name, own);
    } else {
        WARN(normaliser, "the material file %s is missing, so its materials are grey", name);
        normaliser->wavefront->lacks_library = true;
    }
}

/* Names may have spaces in them, so the list is split where a name ends in .mtl. */
static void normalise_libraries(Normaliser *normaliser, char *names)
{
    static const char ENDING[] = ".mtl ";
    for (drop_quotes(names); *names && *names != '#';) {
        char *name = names, *ending = strcasestr(name, ENDING), found[PATH_MAX];
        names = ending ? skip_spaces(ending + strlen(ENDING)) : name + strlen(name);
        if (ending)
            ending[strlen(ENDING) - 1] = '\0';
        if (!model_files_find(normaliser->wavefront->search, name, found))
            warn_of_missing_library(normaliser, name);
        put_statement(normaliser, "mtllib", name);
    }
}

static MaterialName *material_named(Wavefront *wavefront, char *name)
{
    if (!wavefront->materials)
        sh_new_strdup(wavefront->materials);
    if (shgeti(wavefront->materials, name) < 0)
        shputs(wavefront->materials, ((MaterialName){.key = name}));
    return shgetp(wavefront->materials, name);
}

static void use_material(Normaliser *normaliser, char *name)
{
    MaterialName *material = material_named(normaliser->wavefront, drop_quotes(name));
    if (!material->use_count++)
        material->first_use = normaliser->line;
    put_statement(normaliser, "usemtl", name);
}

static void normalise_obj_statement(Normaliser *normaliser, char *keyword, char *rest)
{
    static const char *const KEPT[] = {"g", "o", "l", "p", NULL};
    static const char *const NEEDLESS[] = {"s", "mg", "vp", NULL};
    for (char *letter = keyword; *letter; letter++)
        *letter = (char)tolower((uint8_t)*letter);
    if (strcmp(keyword, "v") == 0)
        normalise_vertex(normaliser, rest);
    else if (strcmp(keyword, "f") == 0)
        normalise_face(normaliser, rest);
    else if (strcmp(keyword, "vt") == 0)
        normalise_texture_vertex(normaliser, rest);
    else if (strcmp(keyword, "vn") == 0)
        normalise_normal(normaliser, rest);
    else if (strcmp(keyword, "mtllib") == 0)
        normalise_libraries(normaliser, rest);
    else if (strcmp(keyword, "usemtl") == 0)
        use_material(normaliser, rest);
    else if (is_among(keyword, KEPT))
        put_statement(normaliser, keyword, rest);
    else if (!is_among(keyword, NEEDLESS))
        WARN(normaliser, "the statement \"%.*s\" is ignored", SHOWN_LENGTH, keyword);
}

/* Writes a colour or an opacity as `wanted` numbers. A colour with one number is a grey. */
static void normalise_colour(Normaliser *normaliser, const char *keyword, char *rest, int wanted)
{
    const char *numbers[NUMBER_LIMIT];
    int count = read_numbers(normaliser, rest, 1, numbers, "this colour or opacity is ignored");
    if (!count)
        return;
    if (count > 1 && count < wanted)
        WARN(normaliser, "a colour has 2 numbers; its blue is made equal to its red");
    for (int i = count; i < wanted; i++)
        numbers[i] = numbers[0];
    for (int i = 0; i < wanted && strcmp(keyword, "Kd") == 0; i++)
        if (strtod(numbers[i], NULL) < 0 || strtod(numbers[i], NULL) > 1) {
            WARN(normaliser, "a Kd is not from 0 to 1, and is cut to that");
            break;
        }
    /* MeshLab writes "Tr 1" for an opaque material. */
    if (strcmp(keyword, "Tr") != 0 || strtod(numbers[0], NULL) != 1)
        put_numbers(normaliser, keyword, numbers, wanted);
}

/* Whether an option's first two numbers are `default_value`. The second may be left out. */
static bool is_default(char *numbers, double default_value)
{
    if (strtod(numbers, &numbers) != default_value)
        return false;
    char *end;
    return strtod(numbers, &end) == default_value || end == numbers;
}

static void normalise_map(Normaliser *normaliser, const char *keyword, char *rest)
{
    static const struct {
        const char *option;
        double default_value;
    } TRANSFORMS[] = {{"-s ", 1}, {"-o ", 0}};
    for (int i = 0; i < 2 && *rest == '-'; i++) {
        char *at = strstr(rest, TRANSFORMS[i].option);
        if (at && !is_default(at + 3, TRANSFORMS[i].default_value))
            WARN(normaliser, "the option %sof %s is ignored", TRANSFORMS[i].option, keyword);
    }
    if (*rest)
        put_statement(normaliser, keyword, drop_quotes(rest));
}

static void normalise_mtl_statement(Normaliser *normaliser, char *keyword, char *rest)
{
    /* Gloss and ambient light, which are never drawn from a material. */
    static const char *const NEEDLESS[] = {"Ka",    "Ks",     "Ns",        "Ni",     "Tf", "Km",
                                           "illum", "Pr",     "Pm",        "Ps",     "Pc", "Pcr",
                                           "aniso", "anisor", "sharpness", "map_Ka", NULL};
    if (strcasecmp(keyword, "newmtl") == 0) {
        MaterialName *material = material_named(normaliser->wavefront, drop_quotes(rest));
        if (material->is_defined)
            WARN(normaliser, "the material \"%.*s\" is defined again; the later values are used",
                 SHOWN_LENGTH, rest);
        material->is_defined = true;
        put_statement(normaliser, "newmtl", rest);
    } else if (is_among(keyword, (const char *[]){"Kd", "Ke", NULL})) {
        normalise_colour(normaliser, tolower((uint8_t)keyword[1]) == 'd' ? "Kd" : "Ke", rest, 3);
    } else if (is_among(keyword, (const char *[]){"d", "Tr", NULL})) {
        normalise_colour(normaliser, keyword[1] ? "Tr" : "d", rest, 1);
    } else if (strcasecmp(keyword, "map_Kd") == 0) {
        normalise_map(normaliser, "map_Kd", rest);
    } else if (strcasecmp(keyword, "map_d") == 0) {
        normalise_map(normaliser, "map_d", rest);
    } else if (!is_among(keyword, NEEDLESS)) {
        WARN(normaliser, "the statement \"%.*s\" is ignored", SHOWN_LENGTH, keyword);
    }
}

static char *normalise_text(Normaliser normaliser,
                            void (*normalise_statement)(Normaliser *, char *keyword, char *rest))
{
    put(&normaliser, "# Assimp refuses a file that is shorter than this.\n");
    for (char *rest; (rest = next_statement(&normaliser));) {
        char *keyword = take_word(&rest);
        normalise_statement(&normaliser, keyword, rest);
    }
    arrfree(normaliser.statement);
    return normaliser.output;
}

char *wavefront_normalise_obj(Wavefront *wavefront, const char *path, const char *text, size_t size)
{
    return normalise_text((Normaliser){wavefront, path, text, .end = text + size},
                          normalise_obj_statement);
}

char *wavefront_normalise_mtl(Wavefront *wavefront, const char *path, const char *text, size_t size)
{
    return normalise_text((Normaliser){wavefront, path, text, .end = text + size},
                          normalise_mtl_statement);
}

void wavefront_close(Wavefront *wavefront, const char *path)
{
    /* The names that exporters write for no material. */
    static const char *const NONE[] = {"", "none", "(null)", "default", NULL};
    for (int i = 0; i < shlen(wavefront->materials) && !wavefront->lacks_library; i++) {
        const MaterialName *material = &wavefront->materials[i];
        if (material->is_defined || is_among(material->key, NONE))
            continue;
        for (int use = 0; use < material->use_count; use++)
            report_warning(wavefront->search->report, path, material->first_use,
                           "no .mtl file defines the material \"%s\", so it is grey",
                           material->key);
    }
    shfree(wavefront->materials);
}
