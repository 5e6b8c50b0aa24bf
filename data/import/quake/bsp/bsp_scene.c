#include "data/import/quake/bsp/bsp_scene.h"

#include <stdio.h>
#include <stdlib.h>

#include "data/import/files/archive.h"
#include "data/import/files/pak.h"
#include "data/import/quake/bsp/decompile.h"
#include "data/import/quake/bsp/lightmaps.h"
#include "data/import/quake/map/map_scene.h"

/* A .bsp file, with its palette.lmp and .lit files. The last two may be empty. */
typedef struct LevelFiles {
    FileBytes level, palette, colours;
} LevelFiles;

static bool read_entities(MapEntity **map, const Bsp *bsp, const char *path, Report *report)
{
    char *text = strndup((const char *)bsp->entities.bytes, bsp->entities.size);
    bool parsed = map_parse(map, &(FileBytes){(uint8_t *)text, strlen(text)}, path, report);
    free(text);
    return parsed;
}

/* A brush entity names its model as *1, *2 and so on. */
static const BspModel *model_of(const Bsp *bsp, const Entity *entity)
{
    const char *name = entity_text(entity, "model");
    long index = name[0] == '*' ? strtol(name + 1, NULL, 10) : 0;
    if (index > 0 && index < COUNT(bsp->models))
        return &bsp->models[index];
    return entity_is(entity, "classname", "worldspawn") ? bsp->models : NULL;
}

/* Moves a brush entity by its `origin` key, which the compiler subtracted from its model. */
static void move_to_origin(MapEntity *entity, Point origin)
{
    FOR_EACH (brush, entity->brushes) {
        FOR_EACH (side, brush->sides) {
            side->plane.offset -= point_dot(side->plane.gradient, origin);
            for (int i = 0; i < 2; i++)
                side->shift[i] -= point_dot(side->axes[i], origin);
            for (int i = 0; i < side->polygon.count; i++)
                side->polygon.points[i] = point_add(side->polygon.points[i], origin);
        }
    }
}

static bool give_brushes(MapEntity *map, const Bsp *bsp, bool keeps_lightmaps, const char *path,
                         Report *report)
{
    LeafFinder finder = {.bsp = bsp}, clip_finder = finder;
    FOR_EACH (entity, map) {
        const BspModel *model = model_of(bsp, &entity->keys);
        if (!model || entity->brushes || finder.gave_up)
            continue;
        entity->brushes = bsp_decompile(&finder, &clip_finder, model, keeps_lightmaps);
        Point origin = entity_point(&entity->keys, "origin", (Point){0});
        if (model != bsp->models)
            move_to_origin(entity, origin);
    }
    if (clip_finder.gave_up && !finder.gave_up)
        report_warning(report, path, 0,
                       "its hulls are too intricate, so some clip brushes are lost");
    return !finder.gave_up ||
           report_error(report, "%s: its trees are endless, or too large; open its .map file",
                        path);
}

static bool begins_with_any(const char *name, const char *const *prefixes)
{
    while (*prefixes && strncmp(name, *prefixes, strlen(*prefixes)) != 0)
        prefixes++;
    return *prefixes;
}

static void warn_of_unread(const Bsp *bsp, bool keeps_lightmaps, const char *path, Report *report)
{
    /* The baker recomputes what NEEDLESS lumps hold, and what OF_LIGHT lumps hold too unless it
     * uses the stored lightmaps. */
    static const char *const NEEDLESS[] = {"BRUSHLIST", "FACENORMALS", "VERTEXNORMALS",
                                           "LIGHTGRID", "LIGHTINGDIR", NULL};
    static const char *const OF_LIGHT[] = {"RGBLIGHTING", "LIGHTING_", "LM", "DECOUPLED_LM", NULL};
    FOR_EACH (lump, bsp->extra_lumps)
        if (!begins_with_any(lump->name, NEEDLESS) &&
            (keeps_lightmaps || !begins_with_any(lump->name, OF_LIGHT)))
            report_warning(report, path, 0, "the BSPX lump %.*s is ignored", (int)sizeof lump->name,
                           lump->name);
    if (bsp->has_unknown_contents)
        report_warning(report, path, 0, "some leaves have contents that Quake lacks, and are air");
}

static bool import_files(Scene *scene, const LevelFiles *files, const FileSearch *search)
{
    Report *report = search->report;
    Bsp bsp;
    MapEntity *map = NULL;
    const char *error = bsp_read(&bsp, &files->level);
    bsp.textures.path = scene->path;
    if (files->palette.size == sizeof(QuakePalette))
        bsp.textures.palette = (const QuakePalette *)files->palette.bytes;
    else if (files->palette.size)
        report_warning(report, scene->path, 0,
                       "its gfx/palette.lmp is not 768 bytes long, so it is not used");
    bool imported = error ? report_error(report, "%s: %s", scene->path, error)
                          : read_entities(&map, &bsp, scene->path, report);
    bool keeps_lightmaps = imported && bsp_uses_stored_lightmaps(&bsp, map, scene->path, report);
    imported = imported && give_brushes(map, &bsp, keeps_lightmaps, scene->path, report) &&
               map_scene_fill(scene, &map, search, &bsp.textures);
    if (imported)
        warn_of_unread(&bsp, keeps_lightmaps, scene->path, report);
    if (imported && keeps_lightmaps)
        bsp_lightmaps_import(scene, &bsp, &files->colours, map, report);
    map_entities_free(map);
    bsp_free(&bsp);
    return imported;
}

bool bsp_scene_import(Scene *scene, const ImportOptions *options, Report *report)
{
    FileSearch search = search_create(scene->path, options, report);
    LevelFiles files = {0};
    char name[NAME_MAX + sizeof ".lit"], path[PATH_MAX];
    snprintf(name, sizeof name, "%s.lit", search.stem);
    const char *error = search_folder(&search, search.source_folders[0], name, path)
                            ? file_open(&files.colours, path)
                            : NULL;
    if (error)
        report_warning(report, path, 0, "%s; it is not used", error);
    error = file_open(&files.level, scene->path);
    bool imported = error ? report_error(report, "%s: %s", scene->path, error)
                          : import_files(scene, &files, &search);
    file_close(&files.level);
    file_close(&files.colours);
    search_free(&search);
    return imported;
}

static FileBytes find_member(const FileBytes *pak, const char *level, const char *extension)
{
    char name[2 * ARCHIVE_NAME_SIZE];
    snprintf(name, sizeof name, "maps/%s%s", level, extension);
    return pak_find(pak, name);
}

static bool import_member(Scene *scene, const FileBytes *pak, const char *wanted,
                          const FileSearch *search)
{
    char name[ARCHIVE_NAME_SIZE], cause[REPORT_LINE_SIZE];
    if (!archive_choose(pak, wanted, name, cause, sizeof cause))
        return report_error(search->report, "%s: %s", scene->path, cause);
    char *path = scene->path;
    if (asprintf(&scene->path, "%s (%s)", path, name) < 0)
        abort();
    free(path);
    LevelFiles files = {find_member(pak, name, ".bsp"), pak_find(pak, "gfx/palette.lmp"),
                        find_member(pak, name, ".lit")};
    return import_files(scene, &files, search);
}

bool pak_scene_import(Scene *scene, const ImportOptions *options, Report *report)
{
    FileSearch search = search_create(scene->path, options, report);
    FileBytes pak;
    const char *error = file_open(&pak, scene->path);
    error = error ? error : pak_check(&pak);
    bool imported = error ? report_error(report, "%s: %s", scene->path, error)
                          : import_member(scene, &pak, options->map, &search);
    file_close(&pak);
    search_free(&search);
    return imported;
}
