#include "data/import/doom/doom_scene.h"

#include <string.h>

#include "data/import/doom/importer.h"
#include "data/import/files/archive.h"

static bool refuse(const DoomImporter *importer, const char *error)
{
    return report_error(importer->report, "%s: %s %s", importer->scene->path,
                        importer->map.name.text, error);
}

static bool read_map(DoomImporter *importer, DoomWads *wads, const char *wanted)
{
    const char *path = importer->scene->path, *error = file_open(&wads->own, path);
    char name[ARCHIVE_NAME_SIZE], cause[REPORT_LINE_SIZE];
    error = error ? error : doom_directory_check(&wads->own);
    if (error || !archive_choose(&wads->own, wanted, name, cause, sizeof cause))
        return report_error(importer->report, "%s: %s", path, error ? error : cause);
    importer->map.name = doom_name(name);
    error = doom_map_read(&importer->map, &wads->own, &importer->warnings);
    return !error || refuse(importer, error);
}

static bool build_bsp(DoomImporter *importer)
{
    _Static_assert(SUBSECTOR_LIMIT == 150000 && NODE_BUILDER_DEPTH_LIMIT == 400,
                   "the message states the limits");
    if (!doom_bsp_build(&importer->bsp, &importer->map))
        return refuse(importer, "is past the limit of 150000 convex pieces, or 400 cuts for one");
    importer->is_built = ZEROS_FOR(importer->map.sectors, bool);
    importer->sector_lights = ZEROS_FOR(importer->map.sectors, SectorLight);
    bool has_room = false;
    FOR_EACH (subsector, importer->bsp.subsectors)
        if (subsector->sector != NO_SECTOR)
            has_room = importer->is_built[subsector->sector] = true;
    return has_room || refuse(importer, "has no sector with walls round it");
}

static bool build(DoomImporter *importer)
{
    Scene *scene = importer->scene;
    scene->title = strdup(importer->map.name.text);
    scene->body = (SceneBodyShape){2 * DOOM_RADIUS, DOOM_HEIGHT, DOOM_EYE, DOOM_STEP};
    scene->is_tall = true;
    doom_warn_of_unsupported(importer);
    doom_textures_drop_colormaps(&importer->textures, &importer->map);
    doom_add_sky(importer);
    doom_add_lights(importer);
    if (!doom_add_triggers(importer))
        return false;
    doom_add_sector_brushes(importer);
    doom_add_two_sided_lines(importer);
    doom_add_things(importer);
    _Static_assert(SCENE_LAMP_LIMIT == 30000, "the message states the limit");
    return COUNT(scene->lamps) <= SCENE_LAMP_LIMIT ||
           refuse(importer, "is past the limit of 30000 sectors and lamps");
}

bool doom_scene_import(Scene *scene, const ImportOptions *options, Report *report)
{
    DoomWads wads = {0};
    DoomImporter importer = {.scene = scene, .report = report};
    bool imported = read_map(&importer, &wads, options->map) &&
                    doom_wads_stack(&wads, scene->path, importer.map.name, options, report) &&
                    build_bsp(&importer);
    if (imported) {
        importer.textures = doom_textures_create(scene, &wads, report);
        imported = build(&importer);
        imported &= doom_textures_finish(&importer.textures, &importer.map, &importer.warnings);
    }
    if (imported)
        doom_warnings_report(&importer.warnings, report, scene->path, importer.map.name.text);
    doom_warnings_free(&importer.warnings);
    free(importer.is_built);
    free(importer.sector_lights);
    doom_bsp_free(&importer.bsp);
    doom_map_free(&importer.map);
    doom_wads_close(&wads);
    return imported;
}
