#include "data/import/doom/paints.h"

#include <string.h>

#include "data/import/doom/pictures.h"
#include "data/import/textures.h"

enum { FLAT_SIZE = 64, TEXTURE_LIMIT = 4096, TEXEL_BUDGET = 64 << 20, FRAME_LIMIT = 32 };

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
    Paints paints = {scene, wads, report, (const Rgb *)palette.bytes, .budget = TEXEL_BUDGET};
    list_recipes(&paints, "TEXTURE1");
    list_recipes(&paints, "TEXTURE2");
    arrput(scene->textures, texture_stand_in("missing")); /* texture 0 */
    return paints;
}

bool paints_reserve(Paints *paints, int width, int height)
{
    bool is_full = COUNT(paints->scene->textures) >= TEXTURE_LIMIT;
    paints->budget -= is_full ? TEXEL_BUDGET : width * height;
    return paints->budget > 0;
}

static Paint make_flat(Paints *paints, const DoomShelved *flat)
{
    if (flat->value.size < (size_t)FLAT_SIZE * FLAT_SIZE ||
        !paints_reserve(paints, FLAT_SIZE, FLAT_SIZE))
        return (Paint){0};
    SceneTexture texture = texture_create(flat->key.text, FLAT_SIZE, FLAT_SIZE);
    for (int i = 0; i < FLAT_SIZE * FLAT_SIZE; i++)
        texture.texels[i].colour = paints->palette[flat->value.bytes[i]];
    arrput(paints->scene->textures, texture);
    return (Paint){COUNT(paints->scene->textures) - 1, FLAT_SIZE};
}

static void draw_layers(Paints *paints, SceneTexture *canvas, const FileBytes *recipe, int count)
{
    FileBytes names = doom_wads_find(paints->wads, SHELF_GENERAL, doom_name("PNAMES"));
    RecipeLayer layer;
    for (int i = 0; i < count && --paints->budget > 0 &&
                    file_read(recipe, sizeof(Recipe) + i * sizeof layer, &layer, sizeof layer);
         i++) {
        char name[DOOM_NAME_SIZE] = "";
        file_read(&names, sizeof(uint32_t) + layer.picture * sizeof name, name, sizeof name);
        FileBytes picture = doom_wads_find(paints->wads, SHELF_GENERAL, doom_name(name));
        if (!picture.size)
            picture = doom_wads_find(paints->wads, SHELF_SPRITES, doom_name(name));
        picture_draw(canvas, &picture, layer.left, layer.top, paints->palette, &paints->budget);
    }
}

/* The least multiple of `size` that a texture's side can be. */
static int whole_grains(int size)
{
    while (size % TEXTURE_GRAIN)
        size *= 2;
    return size;
}

static Paint make_wall(Paints *paints, const DoomShelved *entry, bool keeps_gaps)
{
    Recipe recipe = {0};
    file_read(&entry->value, 0, &recipe, sizeof recipe);
    if (!recipe.width || !recipe.height)
        return (Paint){0};
    int repeat = 1 << (31 - __builtin_clz(recipe.width)); /* Doom wraps columns with a mask */
    int width = whole_grains(repeat), height = whole_grains(recipe.height);
    if (int_max(width, height) > TEXTURE_SIZE_LIMIT || !paints_reserve(paints, width, height))
        return (Paint){0};
    SceneTexture texture = picture_canvas(entry->key.text, width, height);
    draw_layers(paints, &texture, &entry->value, recipe.layer_count);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            SceneTexel texel = texture.texels[y % recipe.height * width + (x & (repeat - 1))];
            texel.kind = keeps_gaps ? texel.kind : TEXEL_PLAIN;
            texture.texels[y * width + x] = texel;
        }
    }
    arrput(paints->scene->textures, texture);
    return (Paint){COUNT(paints->scene->textures) - 1, recipe.height};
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
        if (frames.first >= 0 && frames.first <= index && index <= frames.last &&
            frames.last - frames.first < FRAME_LIMIT)
            return frames;
    }
    return (Frames){index, index};
}

static void make_frames(Paints *paints, PaintKind kind, DoomShelved *shelf, Frames frames)
{
    int first = COUNT(paints->scene->textures);
    for (ptrdiff_t i = frames.first; i <= frames.last; i++) {
        Paint paint = kind == PAINT_FLAT ? make_flat(paints, &shelf[i])
                                         : make_wall(paints, &shelf[i], kind == PAINT_FENCE);
        hmput(paints->made[kind], shelf[i].key, paint);
    }
    paints_animate(paints, first, FRAME_SECONDS);
}

void paints_animate(Paints *paints, int first, double frame_seconds)
{
    SceneTexture *frames = paints->scene->textures + first;
    int count = COUNT(paints->scene->textures) - first;
    for (int i = 1; i < count; i++)
        if (frames[i].width != frames->width || frames[i].height != frames->height)
            return;
    for (int i = 0; i < count && count > 1; i++) {
        frames[i].motion = MOTION_FRAMES;
        frames[i].next = first + (i + 1) % count;
        frames[i].frame_seconds = frame_seconds;
    }
}

Paint paints_get(Paints *paints, PaintKind kind, DoomName name)
{
    if (hmgeti(paints->made[kind], name) < 0) {
        DoomShelved *shelf =
            kind == PAINT_FLAT ? paints->wads->shelves[SHELF_FLATS] : paints->recipes;
        ptrdiff_t index = shelf ? hmgeti(shelf, name) : -1;
        if (index >= 0)
            make_frames(paints, kind, shelf, frames_around(shelf, index));
        else
            hmput(paints->made[kind], name, (Paint){0});
        if (!hmget(paints->made[kind], name).texture && !paints->missing_count++)
            paints->first_missing = name;
    }
    Paint paint = hmget(paints->made[kind], name);
    return paint.texture ? paint : (Paint){0, paints->scene->textures->height};
}

bool paints_finish(Paints *paints)
{
    hmfree(paints->recipes);
    for (int i = 0; i < PAINT_KIND_COUNT; i++)
        hmfree(paints->made[i]);
    if (paints->budget <= 0)
        return report_error(paints->report,
                            "%s: its textures are past the limit of %d, or of %d million texels",
                            paints->scene->path, TEXTURE_LIMIT, TEXEL_BUDGET >> 20);
    if (paints->missing_count)
        report_warning(paints->report, paints->scene->path, 0,
                       "the texture %s is missing or damaged (%d in all); --iwad may name a "
                       "WAD that has it",
                       paints->first_missing.text, paints->missing_count);
    return true;
}
