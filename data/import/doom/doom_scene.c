#include "data/import/doom/doom_scene.h"

#include <string.h>

#include "data/import/doom/importer.h"
#include "data/import/files/archive.h"

static bool refuse(const Site *site, const char *fault)
{
    return report_error(site->report, "%s: %s %s", site->scene->path, site->map.name.text, fault);
}

static bool read_map(Site *site, DoomWads *wads, const char *wanted)
{
    const char *path = site->scene->path, *fault = file_open(&wads->own, path);
    char name[ARCHIVE_NAME_SIZE], cause[REPORT_LINE_SIZE];
    fault = fault ? fault : doom_directory_check(&wads->own);
    if (fault || !archive_choose(&wads->own, wanted, name, cause, sizeof cause))
        return report_error(site->report, "%s: %s", path, fault ? fault : cause);
    site->map.name = doom_name(name);
    fault = doom_map_read(&site->map, &wads->own, &site->tally);
    return !fault || refuse(site, fault);
}

static bool draw_plan(Site *site)
{
    _Static_assert(PLOT_LIMIT == 150000, "the message states the limit");
    if (!plan_draw(&site->plan, &site->map))
        return refuse(site, "is past the limit of 150000 convex pieces, or 400 cuts for one");
    site->is_built = ZEROS_FOR(site->map.sectors, bool);
    site->sector_lights = ZEROS_FOR(site->map.sectors, SectorLight);
    bool has_room = false;
    FOR_EACH (plot, site->plan.plots)
        if (plot->sector != NO_SECTOR)
            has_room = site->is_built[plot->sector] = true;
    return has_room || refuse(site, "has no sector with walls round it");
}

static bool build(Site *site)
{
    Scene *scene = site->scene;
    scene->title = strdup(site->map.name.text);
    scene->body = (SceneBodyShape){2 * DOOM_RADIUS, DOOM_HEIGHT, DOOM_EYE, DOOM_STEP};
    scene->is_tall = true;
    doom_warn_of_unsupported(site);
    paints_drop_colour_tables(&site->paints, &site->map);
    doom_add_sky(site);
    doom_add_lights(site);
    if (!doom_add_triggers(site))
        return false;
    doom_add_prisms(site);
    doom_add_fences(site);
    doom_add_things(site);
    return COUNT(scene->lamps) <= SCENE_LAMP_LIMIT ||
           refuse(site, "is past the limit of 30000 sectors and lamps");
}

bool doom_scene_import(Scene *scene, const ImportOptions *options, Report *report)
{
    DoomWads wads = {0};
    Site site = {.scene = scene, .report = report};
    bool imported = read_map(&site, &wads, options->map) &&
                    doom_wads_stack(&wads, scene->path, site.map.name, options, report) &&
                    draw_plan(&site);
    if (imported) {
        site.paints = paints_create(scene, &wads, report);
        imported = build(&site);
        imported &= paints_finish(&site.paints, &site.map, &site.tally);
    }
    if (imported)
        doom_tally_report(&site.tally, report, scene->path, site.map.name.text);
    doom_tally_free(&site.tally);
    free(site.is_built);
    free(site.sector_lights);
    plan_free(&site.plan);
    doom_map_free(&site.map);
    doom_wads_close(&wads);
    return imported;
}
