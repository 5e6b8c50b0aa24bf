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
    DRAWN_TEXEL_LIMIT = 512 << 20, /* larger, since patches may overlap */
    PATCH_COST = 256,              /* the time taken to find a patch, counted in texels drawn */
    FRAME_LIMIT = 256,
    ERROR_LIMIT = 16, /* the most errors that are reported for one texture */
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

/* An entry of TEXTURE1 or TEXTURE2: how a wall texture is composed. Its TexturePatch records follow
 * it in the lump. */
typedef struct __attribute__((packed)) TextureDefinition {
    char name[DOOM_NAME_SIZE];
    uint32_t unused_flags;
    uint16_t width, height;
    uint32_t unused_columns;
    uint16_t patch_count;
} TextureDefinition;

typedef struct TexturePatch {
    int16_t left, top;
    uint16_t picture; /* an index into PNAMES */
    uint16_t unused[2];
} TexturePatch;

/* Indexes one TEXTUREx lump. Of two definitions with one name, the first counts. */
static void list_definitions(DoomTextures *textures, const char *lump_name)
{
    FileBytes lump = doom_wads_find(textures->wads, NAMESPACE_GLOBAL, doom_name(lump_name));
    uint32_t count = 0, at;
    file_read(&lump, 0, &count, sizeof count);
    for (uint32_t i = 1; i <= count && i <= DOOM_LUMP_LIMIT; i++) {
        TextureDefinition definition;
        if (!file_read(&lump, i * sizeof at, &at, sizeof at) ||
            !file_read(&lump, at, &definition, sizeof definition))
            continue;
        DoomName name = doom_name(definition.name);
        if (hmgeti(textures->definitions, name) < 0)
            hmput(textures->definitions, name, ((FileBytes){lump.bytes + at, lump.size - at}));
    }
}

DoomTextures doom_textures_create(Scene *scene, DoomWads *wads, Report *report)
{
    FileBytes palette = doom_wads_find(wads, NAMESPACE_GLOBAL, doom_name("PLAYPAL"));
    DoomTextures textures = {scene,
                             wads,
                             report,
                             (const Rgb *)palette.bytes,
                             .texels_left = MADE_TEXEL_LIMIT,
                             .draw_budget = DRAWN_TEXEL_LIMIT};
    list_definitions(&textures, "TEXTURE1");
    list_definitions(&textures, "TEXTURE2");
    arrput(scene->textures, texture_placeholder("missing")); /* becomes texture 0 */
    return textures;
}

void doom_textures_drop_colormaps(DoomTextures *textures, DoomMap *map)
{
    enum { DEEP_WATER = 242, TRANSLUCENT = 260 };
    FOR_EACH (line, map->lines)
        for (int part = 0; part < WALL_PART_COUNT; part++) {
            DoomName *name = &line->sides[SIDE_FRONT].textures[part];
            bool may_be_table = line->special == DEEP_WATER ||
                                (line->special == TRANSLUCENT && part == WALL_MIDDLE);
            if (may_be_table && hmgeti(textures->definitions, *name) < 0)
                *name = doom_name("-");
        }
}

bool doom_textures_reserve(DoomTextures *textures, int width, int height)
{
    bool is_full = COUNT(textures->scene->textures) >= TEXTURE_LIMIT;
    textures->texels_left -= is_full ? MADE_TEXEL_LIMIT + 1 : width * height;
    return textures->texels_left >= 0 && textures->draw_budget > 0;
}

__attribute__((format(printf, 2, 3))) static void add_error(CachedTexture *cached,
                                                            const char *format, ...)
{
    char text[REPORT_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    FOR_EACH (known, cached->errors)
        if (strcmp(*known, text) == 0)
            return;
    if (COUNT(cached->errors) < ERROR_LIMIT)
        arrput(cached->errors, strdup(text));
}

static CachedTexture placeholder(DoomTextureKind kind, DoomName name, const char *error)
{
    CachedTexture cached = {.key = name};
    add_error(&cached, "the %s %s %s; a check stands in",
              kind == DOOM_TEXTURE_FLAT ? "flat" : "texture", name.text, error);
    return cached;
}

static CachedTexture make_flat(DoomTextures *textures, const DoomLumpEntry *flat)
{
    const size_t size = (size_t)FLAT_SIZE * FLAT_SIZE;
    CachedTexture cached = {.key = flat->key};
    if (picture_is_png(&flat->value))
        return placeholder(DOOM_TEXTURE_FLAT, flat->key, picture_error(&flat->value));
    if (flat->value.size < size)
        return placeholder(DOOM_TEXTURE_FLAT, flat->key, "is smaller than 64x64");
    if (flat->value.size >= 2 * size)
        add_error(&cached, "the flat %s is larger than 64x64; only its first texels are used",
                  flat->key.text);
    if (!doom_textures_reserve(textures, FLAT_SIZE, FLAT_SIZE))
        return cached;
    SceneTexture texture = texture_create(flat->key.text, FLAT_SIZE, FLAT_SIZE);
    for (int i = 0; i < FLAT_SIZE * FLAT_SIZE; i++)
        texture.texels[i].colour = textures->palette[flat->value.bytes[i]];
    arrput(textures->scene->textures, texture);
    cached.value = (DoomTexture){COUNT(textures->scene->textures) - 1, FLAT_SIZE};
    return cached;
}

/* Returns NULL, or what is wrong with the patch. */
static const char *draw_patch(DoomTextures *textures, SceneTexture *canvas,
                              const TexturePatch *placed, DoomName patch)
{
    FileBytes picture = doom_wads_find(textures->wads, NAMESPACE_GLOBAL, patch);
    if (!picture.size)
        picture = doom_wads_find(textures->wads, NAMESPACE_SPRITES, patch);
    if (!picture_draw(canvas, &picture, placed->left, placed->top, textures->palette,
                      &textures->draw_budget))
        return "is damaged";
    return picture_error(&picture);
}

static void draw_patches(DoomTextures *textures, CachedTexture *cached, SceneTexture *canvas,
                         const FileBytes *definition, int count)
{
    FileBytes names = doom_wads_find(textures->wads, NAMESPACE_GLOBAL, doom_name("PNAMES"));
    const char *texture = cached->key.text;
    for (int i = 0; i < count && COUNT(cached->errors) < ERROR_LIMIT; i++) {
        TexturePatch placed;
        char name[DOOM_NAME_SIZE];
        if (!file_read(definition, sizeof(TextureDefinition) + i * sizeof placed, &placed,
                       sizeof placed) ||
            !file_read(&names, sizeof(uint32_t) + placed.picture * sizeof name, name,
                       sizeof name)) {
            add_error(cached, "a patch of the texture %s is not in PNAMES; a check fills the gap",
                      texture);
            continue;
        }
        DoomName patch = doom_name(name);
        const char *error = draw_patch(textures, canvas, &placed, patch);
        if (error)
            add_error(cached, "the patch %s of the texture %s %s; a check fills the gap",
                      patch.text, texture, error);
        textures->draw_budget -= PATCH_COST;
        if (textures->draw_budget <= 0)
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

/* The least multiple of `size` that is also a multiple of TEXTURE_GRAIN. */
static int whole_grains(int size)
{
    while (size % TEXTURE_GRAIN)
        size *= 2;
    return size;
}

static CachedTexture make_wall(DoomTextures *textures, const DoomLumpEntry *entry, bool keeps_gaps)
{
    TextureDefinition definition = {0};
    file_read(&entry->value, 0, &definition, sizeof definition);
    if (!definition.width || !definition.height)
        return placeholder(DOOM_TEXTURE_WALL, entry->key, "has no size");
    int repeat = 1 << (31 - __builtin_clz(definition.width)); /* Doom wraps columns with a mask */
    int width = whole_grains(repeat), height = whole_grains(definition.height);
    if (int_max(width, height) > TEXTURE_SIZE_LIMIT)
        return placeholder(DOOM_TEXTURE_WALL, entry->key,
                           "is too large, or too tall for its odd height");
    CachedTexture cached = {.key = entry->key};
    if (!doom_textures_reserve(textures, width, height))
        return cached;
    SceneTexture texture = picture_canvas(entry->key.text, width, height);
    draw_patches(textures, &cached, &texture, &entry->value, definition.patch_count);
    if (cached.errors)
        fill_gaps(&texture, &textures->scene->textures[0]);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            SceneTexel texel = texture.texels[y % definition.height * width + (x & (repeat - 1))];
            texel.kind = keeps_gaps ? texel.kind : TEXEL_PLAIN;
            texture.texels[y * width + x] = texel;
        }
    }
    arrput(textures->scene->textures, texture);
    cached.value = (DoomTexture){COUNT(textures->scene->textures) - 1, definition.height};
    return cached;
}

/* The first and last frames of an animation, as indices into a map of lumps or definitions. */
typedef struct FrameRange {
    ptrdiff_t first, last;
} FrameRange;

static FrameRange frames_around(DoomLumpEntry *lumps, ptrdiff_t index)
{
    for (size_t i = 0; i < sizeof ANIMATIONS / sizeof *ANIMATIONS; i++) {
        DoomName first = doom_name(ANIMATIONS[i][0]), last = doom_name(ANIMATIONS[i][1]);
        FrameRange frames = {hmgeti(lumps, first), 0};
        frames.last = hmgeti(lumps, last);
        if (frames.first >= 0 && frames.first <= index && index <= frames.last)
            return frames;
    }
    return (FrameRange){index, index};
}

static void free_errors(CachedTexture *cached)
{
    FOR_EACH (error, cached->errors)
        free(*error);
    arrfree(cached->errors);
}

/* Makes the texture at `index`, and the other frames of its animation. */
static void make_frames(DoomTextures *textures, DoomTextureKind kind, DoomLumpEntry *lumps,
                        ptrdiff_t index)
{
    int first = COUNT(textures->scene->textures);
    FrameRange frames = frames_around(lumps, index);
    bool is_too_long = frames.last - frames.first >= FRAME_LIMIT;
    frames = is_too_long ? (FrameRange){index, index} : frames;
    for (ptrdiff_t i = frames.first; i <= frames.last; i++) {
        CachedTexture cached = kind == DOOM_TEXTURE_FLAT
                                   ? make_flat(textures, &lumps[i])
                                   : make_wall(textures, &lumps[i], kind == DOOM_TEXTURE_MASKED);
        CachedTexture *earlier = hmgetp_null(textures->made[kind], cached.key);
        if (earlier) /* two animations overlap */
            free_errors(earlier);
        hmputs(textures->made[kind], cached);
    }
    if (is_too_long || !doom_textures_animate(textures, first, FRAME_SECONDS))
        add_error(hmgetp(textures->made[kind], lumps[index].key),
                  "%s stands still, since its frames %s", lumps[index].key.text,
                  is_too_long ? "are too many" : "differ in size");
}

bool doom_textures_animate(DoomTextures *textures, int first, double frame_seconds)
{
    SceneTexture *frames = textures->scene->textures + first;
    int count = COUNT(textures->scene->textures) - first;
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

DoomTexture doom_textures_get(DoomTextures *textures, DoomTextureKind kind, DoomName name)
{
    if (hmgeti(textures->made[kind], name) < 0) {
        DoomLumpEntry *lumps = kind == DOOM_TEXTURE_FLAT
                                   ? textures->wads->namespaces[NAMESPACE_FLATS]
                                   : textures->definitions;
        ptrdiff_t index = lumps ? hmgeti(lumps, name) : -1;
        if (index >= 0) {
            make_frames(textures, kind, lumps, index);
        } else {
            CachedTexture cached =
                placeholder(kind, name, "is missing, unless --iwad names a WAD with it");
            hmputs(textures->made[kind], cached);
        }
    }
    DoomTexture cached = hmget(textures->made[kind], name);
    return cached.texture ? cached : (DoomTexture){0, textures->scene->textures->height};
}

static void report_errors(CachedTexture *cached, DoomWarnings *warnings, DoomRecord record,
                          int number)
{
    if (!cached)
        return;
    cached->is_reported = true;
    FOR_EACH (error, cached->errors)
        doom_warn(warnings, record, number, "%s", *error);
}

static void report_uses(DoomTextures *textures, const DoomMap *map, DoomWarnings *warnings)
{
    FOR_EACH (line, map->lines)
        for (int i = 0; i < 2 * WALL_PART_COUNT; i++) {
            int part = i % WALL_PART_COUNT;
            bool is_masked = part == WALL_MIDDLE && line->sides[SIDE_BACK].sector != NO_SECTOR;
            report_errors(
                hmgetp_null(textures->made[is_masked ? DOOM_TEXTURE_MASKED : DOOM_TEXTURE_WALL],
                            line->sides[i / WALL_PART_COUNT].textures[part]),
                warnings, RECORD_LINEDEF, line->number);
        }
    for (int i = 0; i < COUNT(map->sectors); i++)
        for (int plane_kind = 0; plane_kind < DOOM_PLANE_COUNT; plane_kind++)
            report_errors(hmgetp_null(textures->made[DOOM_TEXTURE_FLAT],
                                      map->sectors[i].planes[plane_kind].flat),
                          warnings, RECORD_SECTOR, i);
}

bool doom_textures_finish(DoomTextures *textures, const DoomMap *map, DoomWarnings *warnings)
{
    report_uses(textures, map, warnings);
    for (int kind = 0; kind < DOOM_TEXTURE_KIND_COUNT; kind++) {
        for (int i = 0; i < hmlen(textures->made[kind]); i++) {
            CachedTexture *cached = &textures->made[kind][i];
            if (!cached->is_reported) /* unreported: the sky, a later frame, or a pressed switch */
                report_errors(cached, warnings, RECORD_NONE, 0);
            free_errors(cached);
        }
        hmfree(textures->made[kind]);
    }
    hmfree(textures->definitions);
    return (textures->texels_left >= 0 && textures->draw_budget > 0) ||
           report_error(textures->report,
                        "%s: its textures are past the limit of %d, of %d million texels, or of %d "
                        "million in their patches",
                        textures->scene->path, TEXTURE_LIMIT, MADE_TEXEL_LIMIT >> 20,
                        DRAWN_TEXEL_LIMIT >> 20);
}
