/* The stage that finds which lamps reach each surface, and how strongly. Each sheet is lit by
 * itself into a list of its own, so the result does not depend on the threads. */
#include "data/bake/light/bounce.h"
#include "data/bake/light/direct.h"
#include "data/bake/light/sheet_loop.h"
#include "data/bake/light/stored.h"
#include "data/bake/stages.h"

enum { STRENGTH_LIMIT = 1 << 30 };

typedef struct Lighting {
    Rig rig;
    KinList *lists;  /* by surface */
    Mirror *mirrors; /* by surface; NULL if light does not bounce */
} Lighting;

static void light_surface(void *context, int surface)
{
    Lighting *lighting = context;
    const Scene *scene = lighting->rig.obstacles->scene;
    if (scene->stored_lights && lighting->rig.draft->surfaces[surface].kind == SURFACE_LIT)
        stored_light(lighting->rig.draft, scene, lighting->rig.sources, surface,
                     &lighting->lists[surface]);
    else if (surface_takes_light(&lighting->rig.draft->surfaces[surface]))
        direct_light(&lighting->rig, surface, &lighting->lists[surface],
                     lighting->mirrors ? &lighting->mirrors[surface] : NULL);
}

/* Consumes `lists`. Returns false if they do not all fit. */
static bool join_lists(Draft *draft, KinList *lists)
{
    bool fits = true;
    for (int i = 0; i < COUNT(draft->surfaces); i++) {
        KinList *list = &lists[i];
        int size = COUNT(list->strengths);
        fits &= size < STRENGTH_LIMIT - COUNT(draft->strengths);
        if (fits && size) {
            draft->surfaces[i].first_kin = COUNT(draft->kins);
            draft->surfaces[i].kin_count = COUNT(list->kins);
            FOR_EACH (kin, list->kins) {
                kin->first_strength += COUNT(draft->strengths);
                arrput(draft->kins, *kin);
            }
            memcpy(arraddnptr(draft->strengths, size), list->strengths, size);
        }
        arrfree(list->kins);
        arrfree(list->strengths);
    }
    free(lists);
    return fits;
}

static bool light_with(RTCDevice device, Draft *draft, const Scene *scene, Report *report)
{
    Obstacles obstacles = obstacles_create(device, scene, draft);
    Curves curves = curves_create(device, draft, scene);
    Sources sources = sources_create(draft, &obstacles, device);
    if (sources.even_lamp != NO_LAMP)
        report_warning(report, "%s: there are no lamps, so the light is even", scene->path);

    int count = COUNT(draft->surfaces);
    Lighting lighting = {{draft, &obstacles, &curves, &sources},
                         ZEROS_FOR(draft->surfaces, KinList),
                         scene->lighting.bounces > 0 ? ZEROS_FOR(draft->surfaces, Mirror) : NULL};
    sheet_loop(count, light_surface, &lighting, report, "light");
    if (lighting.mirrors)
        bounce_run(draft, &obstacles, device, lighting.mirrors, lighting.lists, report);
    free(lighting.mirrors);
    bool fits = join_lists(draft, lighting.lists);
    sources_share_groups(&sources, draft);

    sources_free(&sources);
    curves_free(&curves);
    obstacles_free(&obstacles);
    return fits || report_error(report,
                                "%s: its light needs more than 1 GB; use fewer lamps, or "
                                "shorten their reach",
                                scene->path);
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
