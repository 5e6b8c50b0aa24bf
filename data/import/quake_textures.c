#include "data/import/quake_textures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
        report_warning(search->report, "%s: %s; it is not used", path,
                       cause ? cause : "a palette has 768 bytes");
    file_close(&file);
}

/* A later WAD overrides an earlier one, as it does in the editor. */
static void add_named_wad(QuakeTextures *textures, const char *name)
{
    Report *report = textures->search->report;
    char path[PATH_MAX];
    if (!search_tails(textures->search, name, path)) {
        report_warning(report, "%s: cannot find the WAD %s; name its folder with --wad-path",
                       textures->scene->path, name);
        return;
    }
    Wad wad;
    const char *cause = wad_open(&wad, path);
    if (cause)
        report_warning(report, "%s: %s; its textures are left out", path, cause);
    else
        arrins(textures->wads, 0, wad);
}

/* The level did not ask for these, so one that cannot be read is passed over in silence. */
static void add_unnamed_wads(QuakeTextures *textures)
{
    textures->has_unnamed_wads = true;
    char **paths = search_list(textures->search, ".wad");
    FOR_EACH (path, paths) {
        Wad wad;
        if (!wad_open(&wad, *path))
            arrput(textures->wads, wad);
        free(*path);
    }
    arrfree(paths);
}

static char *trimmed(char *text)
{
    text += strspn(text, " \t");
    for (size_t length = strlen(text); length && strchr(" \t", text[length - 1]);)
        text[--length] = '\0';
    return text;
}

bool quake_textures_open(QuakeTextures *textures, Scene *scene, const Entity *world,
                         const Search *search)
{
    *textures = (QuakeTextures){.scene = scene, .search = search};
    find_palette(textures);
    sh_new_arena(textures->loaded);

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
    return fits || report_error(search->report, "%s:%d: past the limit of %d WAD files",
                                scene->path, world->line, WAD_LIMIT);
}

void quake_textures_close(QuakeTextures *textures)
{
    FOR_EACH (wad, textures->wads)
        wad_close(wad);
    arrfree(textures->wads);
    shfree(textures->loaded);
    arrfree(textures->missing);
}

/* Returns the palette that goes with the picture, or NULL if there is no picture. */
static const QuakePalette *find_picture(QuakeTextures *textures, const char *name, Picture *picture)
{
    FOR_EACH (wad, textures->wads) {
        const WadEntry *entry = shgetp_null(wad->textures, name);
        if (!entry)
            continue;
        const char *cause = wad_picture(&wad->file, entry->value, picture);
        if (!cause)
            return wad->palette && !textures->palette_overrides ? wad->palette : &textures->palette;
        report_warning(textures->search->report, "%s: the texture %s %s; it has a stand-in",
                       wad->path, name, cause);
        return NULL;
    }
    if (!textures->has_unnamed_wads) {
        add_unnamed_wads(textures);
        return find_picture(textures, name, picture);
    }
    arrput(textures->missing, name);
    return NULL;
}

/* The index at (x, y) if the picture were stretched to `width` by `height`. */
static uint8_t index_at(const Picture *picture, int x, int y, int width, int height)
{
    return picture
        ->indices[y * picture->height / height * picture->width + x * picture->width / width];
}

static int whole_grains(int size)
{
    return (size + TEXTURE_GRAIN - 1) / TEXTURE_GRAIN * TEXTURE_GRAIN;
}

static SceneTexture painted(const char *name, const Picture *picture, const QuakePalette *palette)
{
    SceneTexel meaning[256];
    for (int i = 0; i < 256; i++)
        meaning[i] = (SceneTexel){palette->colours[i],
                                  i < QUAKE_FIRST_GLOWING ? TEXEL_PLAIN : TEXEL_GLOWING};
    if (name[0] == '{')
        meaning[QUAKE_CLEAR].kind = TEXEL_CLEAR;

    int width = whole_grains(picture->width);
    int height = whole_grains(picture->height);
    SceneTexture texture = texture_create(name, width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            texture.texels[y * width + x] = meaning[index_at(picture, x, y, width, height)];
    return texture;
}

/* Quake's sky is two squares: on the left the front layer, where 0 is clear, then the back. */
static SceneTexture flat_sky(const char *name, const Picture *picture, const QuakePalette *palette)
{
    int layers = picture->width == 2 * picture->height ? 2 : 1;
    SceneTexture texture = texture_create(name, SKY_SIZE, SKY_SIZE);
    for (int y = 0; y < SKY_SIZE; y++) {
        for (int x = 0; x < SKY_SIZE; x++) {
            uint8_t index = 0;
            for (int layer = 0; layer < layers && index == 0; layer++)
                index = index_at(picture, layer * SKY_SIZE + x, y, layers * SKY_SIZE, SKY_SIZE);
            texture.texels[y * SKY_SIZE + x].colour = palette->colours[index];
        }
    }
    return texture;
}

static bool load(QuakeTextures *textures, const char *name)
{
    Scene *scene = textures->scene;
    if (COUNT(scene->textures) == TEXTURE_LIMIT)
        return report_error(textures->search->report, "%s: past the limit of %d textures",
                            scene->path, TEXTURE_LIMIT);
    LoadedTexture loaded = {(char *)name, COUNT(scene->textures), {1, 1}};
    Picture picture;
    const QuakePalette *palette = find_picture(textures, name, &picture);
    if (palette) {
        textures->texel_count += (long)picture.width * picture.height;
        if (textures->texel_count > TEXEL_MILLION_LIMIT * 1000000L)
            return report_error(textures->search->report,
                                "%s: past the limit of %d million texels in its textures",
                                scene->path, TEXEL_MILLION_LIMIT);
        arrput(scene->textures, painted(name, &picture, palette));
        loaded.stretch[0] = (double)arrlast(scene->textures).width / picture.width;
        loaded.stretch[1] = (double)arrlast(scene->textures).height / picture.height;
    } else {
        arrput(scene->textures, texture_stand_in(name));
    }
    shputs(textures->loaded, loaded);
    return true;
}

bool quake_textures_apply(QuakeTextures *textures, SceneSide *side, const char *name)
{
    if (shgeti(textures->loaded, name) < 0 && !load(textures, name))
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
    report_warning(textures->search->report, "%s: missing textures have a stand-in: %s",
                   textures->scene->path, names);
}

void quake_textures_finish(QuakeTextures *textures, const char *sky)
{
    Scene *scene = textures->scene;
    Picture picture;
    const QuakePalette *palette = sky ? find_picture(textures, sky, &picture) : NULL;
    scene->sky_texture = COUNT(scene->textures);
    arrput(scene->textures, palette ? flat_sky(sky, &picture, palette) : texture_default_sky());
    if (textures->missing)
        warn_of_missing(textures);
}
