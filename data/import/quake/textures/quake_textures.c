#include "data/import/quake/textures/quake_textures.h"

#include <stdlib.h>
#include <string.h>

#include "data/import/quake/textures/loose_textures.h"
#include "data/import/quake/textures/sky.h"
#include "data/import/textures/image.h"
#include "data/import/textures/textures.h"

static void find_palette(QuakeTextures *textures)
{
    const FileSearch *search = textures->search;
    textures->palette = quake_palette();
    char path[PATH_MAX];
    if (!search_folders(search, "gfx/palette.lmp", path))
        return;
    FileBytes file;
    const char *cause = file_open(&file, path);
    textures->palette_overrides = file.size == sizeof textures->palette;
    if (textures->palette_overrides)
        memcpy(&textures->palette, file.bytes, file.size);
    else
        report_warning(search->report, path, 0, "%s; it is not used",
                       cause ? cause : "a palette has 768 bytes");
    file_close(&file);
}

/* A later WAD overrides an earlier one, as it does in the editor. */
static void add_named_wad(QuakeTextures *textures, const char *name, int line)
{
    Report *report = textures->search->report;
    char path[PATH_MAX];
    if (!search_suffixes(textures->search, name, path)) {
        report_warning(report, textures->scene->path, line,
                       "cannot find the WAD %s; name its folder with --wad-path", name);
        return;
    }
    Wad wad;
    const char *cause = wad_open(&wad, path);
    if (cause)
        report_warning(report, path, 0, "%s; its textures are left out", cause);
    else
        arrins(textures->wads, 0, wad);
}

static char *trimmed(char *text)
{
    text += strspn(text, " \t");
    for (size_t length = strlen(text); length && strchr(" \t", text[length - 1]);)
        text[--length] = '\0';
    return text;
}

/* Opens the WADs in the worldspawn's `wad` key. Returns false if there are too many. */
static bool add_named_wads(QuakeTextures *textures)
{
    const Entity *world = textures->world;
    const char *key = entity_either(world, "_wad", "wad");
    char *list = strdup(entity_text(world, key));
    char **names = NULL;
    for (char *rest = list; rest && COUNT(names) <= QUAKE_WAD_LIMIT;) {
        char *name = trimmed(strsep(&rest, ";"));
        if (*name)
            arrput(names, name);
    }
    bool fits = COUNT(names) <= QUAKE_WAD_LIMIT;
    for (int i = 0; fits && i < COUNT(names); i++)
        add_named_wad(textures, names[i], entity_pair(world, key)->line);
    arrfree(names);
    free(list);
    return fits;
}

/* Widens the search after the first miss, to more WADs and to image folders. The level did not ask
 * for the WADs that merely lie in the --wad-path folders, so one that cannot be read gives no
 * warning. */
static void search_further(QuakeTextures *textures)
{
    textures->has_searched = true;
    if (textures->embedded && !add_named_wads(textures))
        report_warning(textures->search->report, textures->scene->path, textures->world->line,
                       "its WAD files are past the limit of %d, so none is used", QUAKE_WAD_LIMIT);
    char **paths = search_list(textures->search, ".wad");
    FOR_EACH (path, paths) {
        Wad wad;
        if (!wad_open(&wad, *path))
            arrput(textures->wads, wad);
        free(*path);
    }
    arrfree(paths);
    textures->folders = loose_textures_folders(textures->search, textures->world);
}

bool quake_textures_open(QuakeTextures *textures, Scene *scene, const Entity *world,
                         const FileSearch *search, Wad *embedded)
{
    *textures =
        (QuakeTextures){.scene = scene, .search = search, .world = world, .embedded = embedded};
    find_palette(textures);
    sh_new_arena(textures->loaded);
    return embedded || add_named_wads(textures) ||
           report_error(search->report, "%s:%d: past the limit of %d WAD files", scene->path,
                        world->line, QUAKE_WAD_LIMIT);
}

void quake_textures_close(QuakeTextures *textures)
{
    FOR_EACH (wad, textures->wads)
        wad_close(wad);
    arrfree(textures->wads);
    FOR_EACH (folder, textures->folders)
        free(*folder);
    arrfree(textures->folders);
    shfree(textures->loaded);
}

static SceneTexture apply_palette(const char *name, const MipTexture *mip,
                                  const QuakePalette *palette)
{
    SceneTexel texel_by_index[256] = {0};
    for (int i = 0; i < 256; i++) {
        if (!mip->colours)
            texel_by_index[i] = (SceneTexel){
                palette->colours[i], i < QUAKE_FIRST_FULLBRIGHT ? TEXEL_PLAIN : TEXEL_GLOWING};
        else if (i < mip->colour_count)
            texel_by_index[i].colour = mip->colours[i];
    }
    if (name[0] == '{')
        texel_by_index[QUAKE_CLEAR].kind = TEXEL_CLEAR;
    if (quake_sky_is_layered(name, mip->width, mip->height))
        texel_by_index[0].kind = TEXEL_CLEAR;

    SceneTexture image = texture_create(name, mip->width, mip->height);
    for (int i = 0; i < image.width * image.height; i++)
        image.texels[i] = texel_by_index[mip->indices[i]];
    return image;
}

/* The find_in_ functions and find_loose() return whether the texture exists. If it is damaged,
 * `image` stays empty. */

static bool find_in_wad(QuakeTextures *textures, Wad *wad, const char *name, SceneTexture *image)
{
    const WadEntry *entry = shgetp_null(wad->textures, name);
    if (!entry)
        return false;
    MipTexture mip;
    const char *cause = wad_mip_texture(wad, entry->value, &mip);
    bool uses_own = wad->palette && !textures->palette_overrides;
    if (cause)
        report_warning(textures->search->report, wad->path, 0,
                       "the texture %s %s; it has a stand-in", name, cause);
    else
        *image = apply_palette(name, &mip, uses_own ? wad->palette : &textures->palette);
    return true;
}

static bool find_in_wads(QuakeTextures *textures, const char *name, SceneTexture *image)
{
    if (textures->embedded && find_in_wad(textures, textures->embedded, name, image))
        return true;
    FOR_EACH (wad, textures->wads)
        if (find_in_wad(textures, wad, name, image))
            return true;
    return false;
}

static bool find_loose(QuakeTextures *textures, const char *name, SceneTexture *image)
{
    char path[PATH_MAX];
    if (!loose_textures_find(textures->search, textures->folders, name, path))
        return false;
    const char *cause = image_load(image, path);
    if (cause)
        report_warning(textures->search->report, path, 0, "%s; it has a stand-in", cause);
    if (basename(name)[0] == '{' || quake_sky_is_layered(name, image->width, image->height))
        return true;
    if (texture_has_holes(image))
        report_warning(textures->search->report, path, 0,
                       "its transparency is ignored, as only a texture named {... has holes");
    for (int i = 0; i < image->width * image->height; i++)
        image->texels[i].kind = TEXEL_PLAIN;
    return true;
}

/* The named texture at its own size, or an empty image if it is missing or damaged. */
static SceneTexture find_image(QuakeTextures *textures, const char *name, int line)
{
    SceneTexture image = {0};
    if (find_in_wads(textures, name, &image))
        return image;
    if (!textures->has_searched) {
        search_further(textures);
        return find_image(textures, name, line);
    }
    if (!find_loose(textures, name, &image)) {
        if (!textures->missing.count)
            textures->first_missing_line = line;
        name_list_add(&textures->missing, name);
    }
    return image;
}

static double opacity(const Entity *world, const char *key, double fallback)
{
    return entity_number_within(world, entity_either(world, key + 1, key), fallback, 0, 1);
}

/* Makes a texture ripple, with the opacity that the worldspawn gives its kind of liquid. An alpha
 * of 0 means opaque. */
static void make_liquid(SceneTexture *texture, const Entity *world)
{
    const char *name = basename(texture->name) + 1;
    const char *key = strncmp(name, "lava", 4) == 0    ? "_lavaalpha"
                      : strncmp(name, "slime", 5) == 0 ? "_slimealpha"
                      : strncmp(name, "tele", 4) == 0  ? "_telealpha"
                                                       : "_wateralpha";
    double water = key[1] == 's' ? opacity(world, "_wateralpha", 1) : 1;
    double alpha = opacity(world, key, water);
    texture->motion = MOTION_RIPPLES;
    texture->transparency = alpha > 0 && alpha < 1 ? 1 - alpha : 0;
}

/* Adds a texture to the scene, or a placeholder if `image` is empty. Consumes `image`. */
static bool load(QuakeTextures *textures, const char *name, SceneTexture image)
{
    Scene *scene = textures->scene;
    if (!image.texels)
        image = texture_placeholder(name);
    LoadedTexture loaded = {(char *)name, COUNT(scene->textures), image.width, image.height};
    texture_budget_add(&textures->budget, scene, &image, name);
    texture_free(&image);
    if (basename(name)[0] && strchr("*!#", basename(name)[0]))
        make_liquid(&arrlast(scene->textures), textures->world);
    shputs(textures->loaded, loaded);
    return COUNT(scene->textures) <= QUAKE_TEXTURE_LIMIT ||
           report_error(textures->search->report, "%s: past the limit of %d textures", scene->path,
                        QUAKE_TEXTURE_LIMIT);
}

/* Finds an animation frame, or gives an empty image if it is absent or already loaded. Frames are
 * optional, so a miss neither warns nor widens the search. */
static SceneTexture find_frame(QuakeTextures *textures, const char *name)
{
    SceneTexture image = {0};
    if (shgeti(textures->loaded, name) < 0 && !find_in_wads(textures, name, &image))
        find_loose(textures, name, &image);
    return image;
}

/* Loads the frames whose names differ from `named` by one of `marks` after the +, and links those
 * of the same size into a loop. Adds their indices to `frames`. */
static bool load_animation(QuakeTextures *textures, const char *named, const char *marks,
                           int **frames)
{
    Scene *scene = textures->scene;
    const int index = shgetp(textures->loaded, named)->index;
    char *name = strdup(named);
    bool fits = true;
    for (; *marks && fits; marks++) {
        basename(name)[1] = *marks;
        SceneTexture image = find_frame(textures, name);
        if (image.texels)
            fits = load(textures, name, image);
        const LoadedTexture *frame = shgetp_null(textures->loaded, name);
        if (!frame)
            continue;
        if (scene->textures[frame->index].width == scene->textures[index].width &&
            scene->textures[frame->index].height == scene->textures[index].height)
            arrput(*frames, frame->index);
        else
            report_warning(
                textures->search->report, scene->path, 0,
                "the texture %s is not the size of %s, so it is left out of that animation", name,
                named);
    }
    for (int i = 0, count = COUNT(*frames); count > 1 && i < count; i++) {
        SceneTexture *frame = &scene->textures[(*frames)[i]];
        frame->motion = MOTION_FRAMES;
        frame->next = (*frames)[(i + 1) % count];
        frame->frame_seconds = 0.2;
    }
    free(name);
    return fits;
}

/* +0name to +9name are one animation, and +aname to +jname another. Each is the other's alternate.
 */
static bool animate(QuakeTextures *textures, const char *named)
{
    int *sequences[2] = {NULL, NULL};
    bool fits = load_animation(textures, named, "0123456789", &sequences[0]) &&
                load_animation(textures, named, "abcdefghij", &sequences[1]);
    for (int own = 0; own < 2; own++)
        FOR_EACH (frame, sequences[own])
            textures->scene->textures[*frame].alternate =
                sequences[!own] ? sequences[!own][0] + 1 : 0;
    arrfree(sequences[0]);
    arrfree(sequences[1]);
    return fits;
}

bool quake_textures_apply(QuakeTextures *textures, SceneSide *side, const char *name, int line)
{
    bool is_frame = basename(name)[0] == '+' && basename(name)[1];
    if (shgeti(textures->loaded, name) < 0 &&
        (!load(textures, name, find_image(textures, name, line)) ||
         (is_frame && !animate(textures, name))))
        return false;
    side->texture = shgetp(textures->loaded, name)->index;
    return true;
}

void quake_textures_apply_sky(QuakeTextures *textures, const char *name, int line)
{
    if (!textures->sky) {
        textures->sky = name;
        textures->sky_line = line;
    } else if (strcmp(name, textures->sky) != 0) {
        report_warning(textures->search->report, textures->scene->path, line,
                       "a level has one sky, so %s is shown in place of %s", textures->sky, name);
    }
}

/* Rescales a side's mapping to its texture's size in the scene, so that the texture keeps its size
 * in the world. Returns false if the side has a stored lightmap and the texture was reduced, since
 * those samples are spaced in the file's texels. */
static bool fit_mapping(const QuakeTextures *textures, SceneSide *side)
{
    const LoadedTexture *file = &textures->loaded[side->texture];
    const SceneTexture *texture = &textures->scene->textures[side->texture];
    double stretch[2] = {(double)texture->width / file->width,
                         (double)texture->height / file->height};
    for (int i = 0; i < 2; i++) {
        side->mapping[i].gradient = point_scale(side->mapping[i].gradient, stretch[i]);
        side->mapping[i].offset *= stretch[i];
    }
    return !side->stored_lightmap || texture->width >= texture_side_for(file->width);
}

static void warn_of_sizes(const QuakeTextures *textures)
{
    Report *report = textures->search->report;
    const Scene *scene = textures->scene;
    NameList halved = {0};
    for (int i = 0; i < shlen(textures->loaded); i++) {
        const LoadedTexture *file = &textures->loaded[i];
        const SceneTexture *texture = &scene->textures[file->index];
        if (texture->width < texture_side_for(file->width) ||
            texture->height < texture_side_for(file->height))
            name_list_add(&halved, file->key);
        else if (texture->width < file->width || texture->height < file->height)
            report_warning(report, scene->path, 0,
                           "the texture %s is reduced to the limit of %d texels a side", file->key,
                           TEXTURE_SIZE_LIMIT);
    }
    int side = texture_budget_side(&textures->budget);
    if (halved.count)
        report_warning(report, scene->path, 0,
                       "the textures are past the limit of %d million texels in all, so those "
                       "larger than %dx%d are reduced: %s",
                       TEXEL_MILLION_LIMIT, side, side, halved.text);
}

bool quake_textures_finish(QuakeTextures *textures)
{
    Scene *scene = textures->scene;
    Report *report = textures->search->report;
    FOR_EACH (brush, scene->brushes)
        FOR_EACH (side, brush->sides)
            if ((side->kind == SIDE_KIND_LIT || side->kind == SIDE_KIND_UNSHADED) &&
                !fit_mapping(textures, side))
                return report_error(
                    report, "%s: past the limit of %d million texels for a level with stored light",
                    scene->path, TEXEL_MILLION_LIMIT);
    warn_of_sizes(textures);

    const char *sky = textures->sky;
    SceneTexture image = sky ? find_image(textures, sky, textures->sky_line) : (SceneTexture){0};
    quake_sky_add(scene, sky, &image);
    int height = scene->textures[scene->sky_texture].height;
    if (height < image.height)
        report_warning(report, scene->path, textures->sky_line,
                       "the sky %s is reduced from %d rows of texels to %d", sky, image.height,
                       height);
    texture_free(&image);
    if (textures->missing.count)
        report_warning(report, scene->path, textures->first_missing_line,
                       "missing textures have a stand-in: %s", textures->missing.text);
    return true;
}
