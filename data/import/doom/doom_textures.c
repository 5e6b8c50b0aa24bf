#include "data/import/doom/doom_textures.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "data/import/doom/pictures.h"
#include "data/import/textures/textures.h"

enum {
    FLAT_SIZE = 64,
    TEXTURE_LIMIT = 16384,
    MADE_TEXEL_LIMIT = 256 << 20,
    DRAWN_TEXEL_LIMIT = 512 << 20, /* patches may overlap */
    LAYER_COST = 256,              /* the time that it takes to find a patch, in texels drawn */
    FRAME_LIMIT = 256,
    FAULT_LIMIT = 16, /* that are named for one texture */
};

#define FRAME_SECONDS (8 / 35.0)

/* The first and last frames of each animation. The rest are whatever the WAD has between them. */
static const char *const ANIMATIONS[][2] = {
    {"NUKAGE1", "NUKAGE3"},   {"FWATER1", "FWATER4"},   {"SWATER1", "SWATER4"},
    {"LAVA1", "LAVA4"},       {"BLOOD1", "BLOOD3"},     {"RROCK05", "RROCK08"},
    {"SLIME01", "SLIME04"},   {"SLIME05", "SLIME08"},   {"SLIME09", "SLIME12"},
    {"BLODGR1", "BLODGR4"},   {"SLADRIP1", "SLADRIP3"}, {"BLODRIP1", "BLODRIP4"},
    {"FIREWALA", "FIREWALL"}, {"GSTFONT1", "GSTFONT3"}, {"FIRELAV3", "FIRELAVA"},
    {"FIREMAG1", "FIREMAG3"}, {"FIREBLU1", "FIREBLU2"}, {"ROCKRED1", "ROCKRED3"},
    {"BFALL1", "BFALL4"},     {"SFALL1", "SFALL4"},     {"WFALL1", "WFALL4"},
    {"DBRAIN1", "DBRAIN4"},
};

/* How a wall texture is made. Its layers follow it. */
typedef struct __attribute__((packed)) Recipe {
    char name[DOOM_NAME_SIZE];
    uint32_t unused_flags;
    uint16_t width, height;
    uint32_t unused_columns;
    uint16_t layer_count;
} Recipe;

typedef struct RecipeLayer {
    int16_t left, top;
    uint16_t picture; /* in PNAMES */
    uint16_t unused[2];
} RecipeLayer;

/* Of two recipes with one name, the first counts. */
static void list_recipes(Paints *paints, const char *lump_name)
{
    FileBytes lump = doom_wads_find(paints->wads, SHELF_GENERAL, doom_name(lump_name));
    uint32_t count = 0, at;
    file_read(&lump, 0, &count, sizeof count);
    for (uint32_t i = 1; i <= count && i <= DOOM_LUMP_LIMIT; i++) {
        Recipe recipe;
        if (!file_read(&lump, i * sizeof at, &at, sizeof at) ||
            !file_read(&lump, at, &recipe, sizeof recipe))
            continue;
        DoomName name = doom_name(recipe.name);
        if (hmgeti(paints->recipes, name) < 0)
            hmput(paints->recipes, name, ((FileBytes){lump.bytes + at, lump.size - at}));
    }
}

Paints paints_create(Scene *scene, DoomWads *wads, Report *report)
{
    FileBytes palette = doom_wads_find(wads, SHELF_GENERAL, doom_name("PLAYPAL"));
    Paints paints = {scene,
                     wads,
                     report,
                     (const Rgb *)palette.bytes,
                     .room = MADE_TEXEL_LIMIT,
                     .budget = DRAWN_TEXEL_LIMIT};
    list_recipes(&paints, "TEXTURE1");
    list_recipes(&paints, "TEXTURE2");
    arrput(scene->textures, texture_stand_in("missing")); /* texture 0 */
    return paints;
}

void paints_drop_colour_tables(Paints *paints, DoomMap *map)
{
    enum { DEEP_WATER = 242, TRANSLUCENT = 260 };
    FOR_EACH (line, map->lines)
        for (int part = 0; part < PART_COUNT; part++) {
            DoomName *name = &line->sides[SIDE_FRONT].textures[part];
            bool may_be_table = line->special == DEEP_WATER ||
                                (line->special == TRANSLUCENT && part == PART_MIDDLE);
            if (may_be_table && hmgeti(paints->recipes, *name) < 0)
                *name = doom_name("-");
        }
}

bool paints_reserve(Paints *paints, int width, int height)
{
    bool is_full = COUNT(paints->scene->textures) >= TEXTURE_LIMIT;
    paints->room -= is_full ? MADE_TEXEL_LIMIT + 1 : width * height;
    return paints->room >= 0 && paints->budget > 0;
}

__attribute__((format(printf, 2, 3))) static void add_fault(NamedPaint *paint, const char *format,
                                                            ...)
{
    char text[REPORT_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    FOR_EACH (known, paint->faults)
        if (strcmp(*known, text) == 0)
            return;
    if (COUNT(paint->faults) < FAULT_LIMIT)
        arrput(paint->faults, strdup(text));
}

static NamedPaint stand_in(PaintKind kind, DoomName name, const char *fault)
{
    NamedPaint paint = {.key = name};
    add_fault(&paint, "the %s %s %s; a check stands in", kind == PAINT_FLAT ? "flat" : "texture",
              name.text, fault);
    return paint;
}

static NamedPaint make_flat(Paints *paints, const DoomShelved *flat)
{
    const size_t size = (size_t)FLAT_SIZE * FLAT_SIZE;
    NamedPaint paint = {.key = flat->key};
    if (picture_is_png(&flat->value))
        return stand_in(PAINT_FLAT, flat->key, picture_fault(&flat->value));
    if (flat->value.size < size)
        return stand_in(PAINT_FLAT, flat->key, "is smaller than 64x64");
    if (flat->value.size >= 2 * size)
        add_fault(&paint, "the flat %s is larger than 64x64; only its first texels are used",
                  flat->key.text);
    if (!paints_reserve(paints, FLAT_SIZE, FLAT_SIZE))
        return paint;
    SceneTexture texture = texture_create(flat->key.text, FLAT_SIZE, FLAT_SIZE);
    for (int i = 0; i < FLAT_SIZE * FLAT_SIZE; i++)
        texture.texels[i].colour = paints->palette[flat->value.bytes[i]];
    arrput(paints->scene->textures, texture);
    paint.value = (Paint){COUNT(paints->scene->textures) - 1, FLAT_SIZE};
    return paint;
}

/* Returns NULL, or what is wrong with the patch. */
static const char *draw_layer(Paints *paints, SceneTexture *canvas, const RecipeLayer *layer,
                              DoomName patch)
{
    FileBytes picture = doom_wads_find(paints->wads, SHELF_GENERAL, patch);
    if (!picture.size)
        picture = doom_wads_find(paints->wads, SHELF_SPRITES, patch);
    if (!picture_draw(canvas, &picture, layer->left, layer->top, paints->palette, &paints->budget))
        return "is damaged";
    return picture_fault(&picture);
}

static void draw_layers(Paints *paints, NamedPaint *paint, SceneTexture *canvas,
                        const FileBytes *recipe, int count)
{
    FileBytes names = doom_wads_find(paints->wads, SHELF_GENERAL, doom_name("PNAMES"));
    const char *texture = paint->key.text;
    for (int i = 0; i < count && COUNT(paint->faults) < FAULT_LIMIT; i++) {
        RecipeLayer layer;
        char name[DOOM_NAME_SIZE];
        if (!file_read(recipe, sizeof(Recipe) + i * sizeof layer, &layer, sizeof layer) ||
            !file_read(&names, sizeof(uint32_t) + layer.picture * sizeof name, name, sizeof name)) {
            add_fault(paint, "a patch of the texture %s is not in PNAMES; a check fills the gap",
                      texture);
            continue;
        }
        DoomName patch = doom_name(name);
        const char *fault = draw_layer(paints, canvas, &layer, patch);
        if (fault)
            add_fault(paint, "the patch %s of the texture %s %s; a check fills the gap", patch.text,
                      texture, fault);
        paints->budget -= LAYER_COST;
        if (paints->budget <= 0)
            return;
    }
}

static void fill_gaps(SceneTexture *canvas, const SceneTexture *check)
{
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++)
            if (canvas->texels[y * canvas->width + x].kind == TEXEL_CLEAR)
                canvas->texels[y * canvas->width + x] =
                    check->texels[y % check->height * check->width + x % check->width];
}

/* The least multiple of `size` that a texture's side can be. */
static int whole_grains(int size)
{
    while (size % TEXTURE_GRAIN)
        size *= 2;
    return size;
}

static NamedPaint make_wall(Paints *paints, const DoomShelved *entry, bool keeps_gaps)
{
    Recipe recipe = {0};
    file_read(&entry->value, 0, &recipe, sizeof recipe);
    if (!recipe.width || !recipe.height)
        return stand_in(PAINT_WALL, entry->key, "has no size");
    int repeat = 1 << (31 - __builtin_clz(recipe.width)); /* Doom wraps columns with a mask */
    int width = whole_grains(repeat), height = whole_grains(recipe.height);
    if (int_max(width, height) > TEXTURE_SIZE_LIMIT)
        return stand_in(PAINT_WALL, entry->key, "is too large, or too tall for its odd height");
    NamedPaint paint = {.key = entry->key};
    if (!paints_reserve(paints, width, height))
        return paint;
    SceneTexture texture = picture_canvas(entry->key.text, width, height);
    draw_layers(paints, &paint, &texture, &entry->value, recipe.layer_count);
    if (paint.faults)
        fill_gaps(&texture, &paints->scene->textures[0]);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            SceneTexel texel = texture.texels[y % recipe.height * width + (x & (repeat - 1))];
            texel.kind = keeps_gaps ? texel.kind : TEXEL_PLAIN;
            texture.texels[y * width + x] = texel;
        }
    }
    arrput(paints->scene->textures, texture);
    paint.value = (Paint){COUNT(paints->scene->textures) - 1, recipe.height};
    return paint;
}

/* Places on a shelf. */
typedef struct Frames {
    ptrdiff_t first, last;
} Frames;

static Frames frames_around(DoomShelved *shelf, ptrdiff_t index)
{
    for (size_t i = 0; i < sizeof ANIMATIONS / sizeof *ANIMATIONS; i++) {
        DoomName first = doom_name(ANIMATIONS[i][0]), last = doom_name(ANIMATIONS[i][1]);
        Frames frames = {hmgeti(shelf, first), 0};
        frames.last = hmgeti(shelf, last);
        if (frames.first >= 0 && frames.first <= index && index <= frames.last)
            return frames;
    }
    return (Frames){index, index};
}

static void free_faults(NamedPaint *paint)
{
    FOR_EACH (fault, paint->faults)
        free(*fault);
    arrfree(paint->faults);
}

/* Makes the texture at `index`, and the other frames of its animation. */
static void make_frames(Paints *paints, PaintKind kind, DoomShelved *shelf, ptrdiff_t index)
{
    int first = COUNT(paints->scene->textures);
    Frames frames = frames_around(shelf, index);
    bool is_too_long = frames.last - frames.first >= FRAME_LIMIT;
    frames = is_too_long ? (Frames){index, index} : frames;
    for (ptrdiff_t i = frames.first; i <= frames.last; i++) {
        NamedPaint paint = kind == PAINT_FLAT ? make_flat(paints, &shelf[i])
                                              : make_wall(paints, &shelf[i], kind == PAINT_FENCE);
        NamedPaint *earlier = hmgetp_null(paints->made[kind], paint.key);
        if (earlier) /* two animations overlap */
            free_faults(earlier);
        hmputs(paints->made[kind], paint);
    }
    if (is_too_long || !paints_animate(paints, first, FRAME_SECONDS))
        add_fault(hmgetp(paints->made[kind], shelf[index].key),
                  "%s stands still, since its frames %s", shelf[index].key.text,
                  is_too_long ? "are too many" : "differ in size");
}

bool paints_animate(Paints *paints, int first, double frame_seconds)
{
    SceneTexture *frames = paints->scene->textures + first;
    int count = COUNT(paints->scene->textures) - first;
    for (int i = 1; i < count; i++)
        if (frames[i].width != frames->width || frames[i].height != frames->height)
            return false;
    for (int i = 0; i < count && count > 1; i++) {
        frames[i].motion = MOTION_FRAMES;
        frames[i].next = first + (i + 1) % count;
        frames[i].frame_seconds = frame_seconds;
    }
    return true;
}

Paint paints_get(Paints *paints, PaintKind kind, DoomName name)
{
    if (hmgeti(paints->made[kind], name) < 0) {
        DoomShelved *shelf =
            kind == PAINT_FLAT ? paints->wads->shelves[SHELF_FLATS] : paints->recipes;
        ptrdiff_t index = shelf ? hmgeti(shelf, name) : -1;
        if (index >= 0) {
            make_frames(paints, kind, shelf, index);
        } else {
            NamedPaint paint =
                stand_in(kind, name, "is missing, unless --iwad names a WAD with it");
            hmputs(paints->made[kind], paint);
        }
    }
    Paint paint = hmget(paints->made[kind], name);
    return paint.texture ? paint : (Paint){0, paints->scene->textures->height};
}

static void tell_faults(NamedPaint *paint, DoomTally *tally, DoomRecord record, int number)
{
    if (!paint)
        return;
    paint->is_told = true;
    FOR_EACH (fault, paint->faults)
        doom_warn(tally, record, number, "%s", *fault);
}

static void tell_uses(Paints *paints, const DoomMap *map, DoomTally *tally)
{
    FOR_EACH (line, map->lines)
        for (int i = 0; i < 2 * PART_COUNT; i++) {
            int part = i % PART_COUNT;
            bool is_fence = part == PART_MIDDLE && line->sides[SIDE_BACK].sector != NO_SECTOR;
            tell_faults(hmgetp_null(paints->made[is_fence ? PAINT_FENCE : PAINT_WALL],
                                    line->sides[i / PART_COUNT].textures[part]),
                        tally, RECORD_LINE, line->number);
        }
    for (int i = 0; i < COUNT(map->sectors); i++)
        for (int tier = 0; tier < TIER_COUNT; tier++)
            tell_faults(hmgetp_null(paints->made[PAINT_FLAT], map->sectors[i].decks[tier].flat),
                        tally, RECORD_SECTOR, i);
}

bool paints_finish(Paints *paints, const DoomMap *map, DoomTally *tally)
{
    tell_uses(paints, map, tally);
    for (int kind = 0; kind < PAINT_KIND_COUNT; kind++) {
        for (int i = 0; i < hmlen(paints->made[kind]); i++) {
            NamedPaint *paint = &paints->made[kind][i];
            if (!paint->is_told) /* the sky, a later frame, or a switch once it is pressed */
                tell_faults(paint, tally, RECORD_NONE, 0);
            free_faults(paint);
        }
        hmfree(paints->made[kind]);
    }
    hmfree(paints->recipes);
    return (paints->room >= 0 && paints->budget > 0) ||
           report_error(paints->report,
                        "%s: its textures are past the limit of %d, of %d million texels, or of %d "
                        "million in their patches",
                        paints->scene->path, TEXTURE_LIMIT, MADE_TEXEL_LIMIT >> 20,
                        DRAWN_TEXEL_LIMIT >> 20);
}
