/* The stage that finds which lamps reach each surface, and how strongly. Each sheet is lit by
 * itself into a list of its own, so the result does not depend on the threads. */
#include <stdatomic.h>

#include "data/bake/common/stages.h"
#include "data/bake/light/bounce/radiosity.h"
#include "data/bake/light/direct/direct.h"
#include "data/bake/light/direct/sector_light.h"
#include "data/bake/light/direct/stored_lightmaps.h"
#include "data/bake/light/gates.h"
#include "data/bake/light/kin_tables.h"
#include "data/bake/light/lightmap/parallel_for.h"

typedef struct Lighting {
    Rig rig;
    Berth *berths;
    KinList *lists;                 /* by berth */
    Mirror *mirrors;                /* by berth; NULL if light does not bounce */
    const SceneLamp **stopped;      /* by berth: what direct_light() returned */
    _Atomic int64_t strength_count; /* of direct light so far */
} Lighting;

static void light_berth(void *context, int index)
{
    Lighting *lighting = context;
    const Berth *berth = &lighting->berths[index];
    const Scene *scene = lighting->rig.obstacles->scene;
    const Surface *surface = &lighting->rig.draft->surfaces[berth->surface];
    if (lighting->strength_count >= STRENGTH_LIMIT)
        return;
    if (scene->stored_lightmaps && surface->kind == SURFACE_LIT)
        stored_lightmap(lighting->rig.draft, scene, lighting->rig.sources, berth->surface,
                        &lighting->lists[index]);
    else if (surface_takes_light(surface))
        lighting->stopped[index] =
            direct_light(&lighting->rig, berth, &lighting->lists[index],
                         lighting->mirrors ? &lighting->mirrors[index] : NULL);
    if (index == berth->surface)
        wash_light(lighting->rig.draft, lighting->rig.sources, index, &lighting->lists[index]);
    lighting->strength_count += COUNT(lighting->lists[index].strengths);
}

static void warn_of_stopped_light(const Lighting *lighting, Report *report)
{
    for (int i = 0; i < COUNT(lighting->berths); i++)
        if (lighting->stopped[i]) {
            report_warning(report, lighting->rig.obstacles->scene->path, lighting->stopped[i]->line,
                           "light that would pass more than %d doors or panes is stopped, even "
                           "when they are open",
                           PATH_STEP_LIMIT);
            return;
        }
}

static void store_lists(Draft *draft, const Lighting *lighting, Report *report)
{
    const Obstacles *obstacles = lighting->rig.obstacles;
    warn_of_stopped_light(lighting, report);
    if (!gates_fit(&obstacles->barriers, lighting->berths, lighting->lists))
        report_warning(report, obstacles->scene->path, 0,
                       "light takes more than %d ways through doors and panes, so where their "
                       "shadows overlap, the faintest follow only the nearest",
                       GATE_LIMIT);
    kin_tables_write(draft, &obstacles->barriers, lighting->berths, lighting->lists);
    sources_share_groups(lighting->rig.sources, draft);
}

static bool light_with(RTCDevice device, Draft *draft, const Scene *scene, Report *report)
{
    Obstacles obstacles = obstacles_create(device, scene, draft, report);
    Curves curves = curves_create(draft, scene);
    Sources sources = sources_create(draft, &obstacles, report);
    Berth *berths = berths_create(draft, &obstacles);
    Lighting lighting = {.rig = {draft, &obstacles, &curves, &sources},
                         .berths = berths,
                         .lists = ZEROS_FOR(berths, KinList),
                         .mirrors = scene->lighting.bounces > 0 ? ZEROS_FOR(berths, Mirror) : NULL,
                         .stopped = ZEROS_FOR(berths, const SceneLamp *)};
    sheet_loop(COUNT(berths), light_berth, &lighting, report, "light");
    if (lighting.mirrors && lighting.strength_count < STRENGTH_LIMIT)
        bounce_run(draft, &obstacles, device, lighting.mirrors, lighting.lists, COUNT(berths),
                   report);
    const char *advice = kin_tables_refusal(draft->lamps, lighting.lists, COUNT(berths));
    if (!advice)
        store_lists(draft, &lighting, report);

    for (int i = 0; i < COUNT(berths); i++) {
        kin_list_free(&lighting.lists[i]);
        if (lighting.mirrors)
            mirror_free(&lighting.mirrors[i]);
    }
    free(lighting.lists);
    free(lighting.mirrors);
    free(lighting.stopped);
    berths_free(berths);
    sources_free(&sources);
    curves_free(&curves);
    obstacles_free(&obstacles);
    return !advice ||
           report_error(report, "%s: its light needs more than 1 GB; %s", scene->path, advice);
}

bool bake_light(Draft *draft, const Scene *scene, Report *report)
{
    /* Which of two coincident polygons a ray meets depends on Embree's tree, so one thread
     * builds it. */
    RTCDevice device = rtcNewDevice("threads=1");
    bool done = device && light_with(device, draft, scene, report);
    enum RTCError fault = rtcGetDeviceError(device);
    if (device)
        rtcReleaseDevice(device);
    if (fault != RTC_ERROR_NONE)
        return report_error(report, "%s: Embree could not trace its light (error %d)", scene->path,
                            (int)fault);
    return done;
}
