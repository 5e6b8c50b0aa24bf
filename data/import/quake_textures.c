#include "data/import/quake_textures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/import/image.h"
#include "data/import/loose_textures.h"
#include "data/import/quake_sky.h"
#include "data/import/textures.h"

static void find_palette(QuakeTextures *textures)
{
    const Search *search = textures->search;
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
static void add_named_wad(QuakeTextures *textures, const char *name)
{
    Report *report = textures->search->report;
    char path[PATH_MAX];
    if (!search_tails(textures->search, name, path)) {
        report_warning(report, textures->scene->path, 0,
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

/* False if they are too many. */
static bool add_named_wads(QuakeTextures *textures)
{
    const Entity *world = textures->world;
    char *list = strdup(entity_text(world, *entity_text(world, "_wad") ? "_wad" : "wad"));
    char **names = NULL;
    for (char *rest = list; rest && COUNT(names) <= WAD_LIMIT;) {
        char *name = trimmed(strsep(&rest, ";"));
        if (*name)
            arrput(names, name);
    }
    bool fits = COUNT(names) <= WAD_LIMIT;
    for (int i = 0; fits && i < COUNT(names); i++)
        add_named_wad(textures, names[i]);
    arrfree(names);
    free(list);
    return fits;
}

/* The level did not ask for the WADs that merely lie in the options' folders, so one that cannot be
 * read is passed over in silence. */
static void search_further(QuakeTextures *textures)
{
    textures->has_searched = true;
    if (textures->embedded)
        add_named_wads(textures);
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
                         const Search *search, Wad *embedded)
{
    *textures =
        (QuakeTextures){.scene = scene, .search = search, .world = world, .embedded = embedded};
    find_palette(textures);
    sh_new_arena(textures->loaded);
    return embedded || add_named_wads(textures) ||
           report_error(search->report, "%s:%d: past the limit of %d WAD files", scene->path,
                        world->line, WAD_LIMIT);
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
    arrfree(textures->missing);
}

static SceneTexture painted(const char *name, const Picture *picture, const QuakePalette *palette)
{
    SceneTexel meaning[256] = {0};
    for (int i = 0; i < 256; i++) {
        if (!picture->colours)
            meaning[i] = (SceneTexel){palette->colours[i],
                                      i < QUAKE_FIRST_GLOWING ? TEXEL_PLAIN : TEXEL_GLOWING};
        else if (i < picture->colour_count)
            meaning[i].colour = picture->colours[i];
    }
    if (name[0] == '{')
        meaning[QUAKE_CLEAR].kind = TEXEL_CLEAR;
    if (quake_sky_is_layered(name, picture->width, picture->height))
        meaning[0].kind = TEXEL_CLEAR;

    SceneTexture image = texture_create(name, picture->width, picture->height);
    for (int i = 0; i < image.width * image.height; i++)
        image.texels[i] = meaning[picture->indices[i]];
    return image;
}

/* These return whether the texture is there. If it is damaged, `image` stays empty. */

static bool find_in_wad(QuakeTextures *textures, Wad *wad, const char *name, SceneTexture *image)
{
    const WadEntry *entry = shgetp_null(wad->textures, name);
    if (!entry)
        return false;
    Picture picture;
    const char *cause = wad_picture(wad, entry->value, &picture);
    bool uses_own = wad->palette && !textures->palette_overrides;
    if (cause)
        report_warning(textures->search->report, wad->path, 0,
                       "the texture %s %s; it has a stand-in", name, cause);
    else
        *image = painted(name, &picture, uses_own ? wad->palette : &textures->palette);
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
    if (basename(name)[0] != '{' && !quake_sky_is_layered(name, image->width, image->height))
        for (int i = 0; i < image->width * image->height; i++)
            image->texels[i].kind = TEXEL_PLAIN;
    return true;
}

/* At its own size, or empty. */
static SceneTexture find_image(QuakeTextures *textures, const char *name)
{
    SceneTexture image = {0};
    if (find_in_wads(textures, name, &image))
        return image;
    if (!textures->has_searched) {
        search_further(textures);
        return find_image(textures, name);
    }
    if (!find_loose(textures, name, &image))
        arrput(textures->missing, name);
    return image;
}

/* The world's key for its kind of liquid says how opaque it is, and 0 stands for wholly. */
static void make_liquid(SceneTexture *texture, const Entity *world)
{
    const char *name = basename(texture->name) + 1;
    const char *key = strncmp(name, "lava", 4) == 0    ? "_lavaalpha"
                      : strncmp(name, "slime", 5) == 0 ? "_slimealpha"
                      : strncmp(name, "tele", 4) == 0  ? "_telealpha"
                                                       : "_wateralpha";
    double water = key[1] == 's'
                       ? entity_number(world, "wateralpha", entity_number(world, "_wateralpha", 1))
                       : 1;
    double alpha = entity_number(world, key + 1, entity_number(world, key, water));
    texture->motion = MOTION_RIPPLES;
    texture->clarity = alpha > 0 && alpha < 1 ? 1 - alpha : 0;
}

/* Consumes `image`, which is empty for a stand-in. */
static bool load(QuakeTextures *textures, const char *name, SceneTexture image)
{
    Scene *scene = textures->scene;

    LoadedTexture loaded = {(char *)name, COUNT(scene->textures), {1, 1}};
    if (image.texels) {
        int width = texture_side_for(image.width), height = texture_side_for(image.height);
        arrput(scene->textures, image_resample(&image, name, width, height));
        textures->texel_count += (long)width * height;
        loaded.stretch[0] = (double)width / image.width;
        loaded.stretch[1] = (double)height / image.height;
    } else {
        arrput(scene->textures, texture_stand_in(name));
    }
    texture_free(&image);
    if (basename(name)[0] && strchr("*!#", basename(name)[0]))
        make_liquid(&arrlast(scene->textures), textures->world);
    shputs(textures->loaded, loaded);
    if (COUNT(scene->textures) > TEXTURE_LIMIT)
        return report_error(textures->search->report, "%s: past the limit of %d textures",
                            scene->path, TEXTURE_LIMIT);
    return textures->texel_count <= TEXEL_MILLION_LIMIT * 1000000L ||
           report_error(textures->search->report,
                        "%s: past the limit of %d million texels in its textures", scene->path,
                        TEXEL_MILLION_LIMIT);
}

/* Empty if it is loaded already. A frame may be absent, so it is never missed or sought far. */
static SceneTexture find_frame(QuakeTextures *textures, const char *name)
{
    SceneTexture image = {0};
    if (shgeti(textures->loaded, name) < 0 && !find_in_wads(textures, name, &image))
        find_loose(textures, name, &image);
    return image;
}

/* Makes a ring of the frames that differ from the one `named` by one of `marks`, and that can be
 * found and are as large as it. Adds their indices to `ring`. */
static bool load_ring(QuakeTextures *textures, const char *named, const char *marks, int **ring)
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
        if (frame && scene->textures[frame->index].width == scene->textures[index].width &&
            scene->textures[frame->index].height == scene->textures[index].height)
            arrput(*ring, frame->index);
    }
    for (int i = 0, count = COUNT(*ring); count > 1 && i < count; i++) {
        SceneTexture *frame = &scene->textures[(*ring)[i]];
        frame->motion = MOTION_FRAMES;
        frame->next = (*ring)[(i + 1) % count];
        frame->frame_seconds = 0.2;
    }
    free(name);
    return fits;
}

/* +0name to +9name are one animation, and +aname to +jname another. Each is the other's alternate.
 */
static bool animate(QuakeTextures *textures, const char *named)
{
    int *rings[2] = {NULL, NULL};
    bool fits = load_ring(textures, named, "0123456789", &rings[0]) &&
                load_ring(textures, named, "abcdefghij", &rings[1]);
    for (int own = 0; own < 2; own++)
        FOR_EACH (frame, rings[own])
            textures->scene->textures[*frame].alternate = rings[!own] ? rings[!own][0] + 1 : 0;
    arrfree(rings[0]);
    arrfree(rings[1]);
    return fits;
}

bool quake_textures_apply(QuakeTextures *textures, SceneSide *side, const char *name)
{
    bool is_frame = basename(name)[0] == '+' && basename(name)[1];
    if (shgeti(textures->loaded, name) < 0 && (!load(textures, name, find_image(textures, name)) ||
                                               (is_frame && !animate(textures, name))))
        return false;
    const LoadedTexture *loaded = shgetp(textures->loaded, name);
    side->texture = loaded->index;
    for (int i = 0; i < 2; i++) {
        side->mapping[i].gradient = point_scale(side->mapping[i].gradient, loaded->stretch[i]);
        side->mapping[i].offset *= loaded->stretch[i];
    }
    return true;
}

static void warn_of_missing(const QuakeTextures *textures)
{
    enum { NAMED_MOST = 8 };
    int count = COUNT(textures->missing);
    char names[REPORT_LINE_SIZE] = "";
    for (int i = 0; i < count && i < NAMED_MOST; i++)
        snprintf(strchr(names, '\0'), sizeof names - strlen(names), "%s%s", i ? ", " : "",
                 textures->missing[i]);
    if (count > NAMED_MOST)
        snprintf(strchr(names, '\0'), sizeof names - strlen(names), " and %d more",
                 count - NAMED_MOST);
    report_warning(textures->search->report, textures->scene->path, 0,
                   "missing textures have a stand-in: %s", names);
}

void quake_textures_finish(QuakeTextures *textures, const char *sky)
{
    SceneTexture image = sky ? find_image(textures, sky) : (SceneTexture){0};
    quake_sky_add(textures->scene, sky, &image);
    texture_free(&image);
    if (COUNT(textures->missing))
        warn_of_missing(textures);
}
