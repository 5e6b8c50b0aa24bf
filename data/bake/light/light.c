/* The stage that finds which lamps reach each surface, and how strongly. Each sheet is lit by
 * itself into a list of its own, so the result does not depend on the threads. */
#include "data/bake/light/bounce.h"
#include "data/bake/light/direct.h"
#include "data/bake/light/sheet_loop.h"
#include "data/bake/light/stored.h"
#include "data/bake/light/wash.h"
#include "data/bake/stages.h"

enum { STRENGTH_LIMIT = 1 << 30 };

typedef struct Lighting {
    Rig rig;
    Berth *berths;
    KinList *lists;  /* by berth */
    Mirror *mirrors; /* by berth; NULL if light does not bounce */
} Lighting;

static void light_berth(void *context, int index)
{
    Lighting *lighting = context;
    const Berth *berth = &lighting->berths[index];
    const Scene *scene = lighting->rig.obstacles->scene;
    const Surface *surface = &lighting->rig.draft->surfaces[berth->surface];
    if (scene->stored_lights && surface->kind == SURFACE_LIT)
        stored_light(lighting->rig.draft, scene, lighting->rig.sources, berth->surface,
                     &lighting->lists[index]);
    else if (surface_takes_light(surface))
        direct_light(&lighting->rig, berth, &lighting->lists[index],
                     lighting->mirrors ? &lighting->mirrors[index] : NULL);
    if (index == berth->surface)
        wash_light(lighting->rig.draft, lighting->rig.sources, index, &lighting->lists[index]);
}

/* The draft's KIN tables while they are being filled. */
typedef struct Joining {
    Draft *draft;
    const Barriers *barriers;
    struct {
        Path key;
        uint16_t value;
    } * gates; /* an stb_ds map to Kin.gate */
    bool fits;
} Joining;

static uint16_t gate_of(Joining *joining, Path path)
{
    if (path == PATH_OPEN)
        return 0;
    if (hmgeti(joining->gates, path) < 0) {
        Gate gate = {.mover = (uint16_t)joining->barriers->all[path_barrier(path) - 1].mover,
                     .next = gate_of(joining, path >> STEP_BITS)};
        path_fill_gate(path, &gate);
        arrput(joining->draft->gates, gate);
        joining->fits &= COUNT(joining->draft->gates) <= UINT16_MAX;
        hmput(joining->gates, path, (uint16_t)COUNT(joining->draft->gates));
    }
    return hmget(joining->gates, path);
}

/* Consumes `list`. */
static void join_list(Joining *joining, KinList *list)
{
    Draft *draft = joining->draft;
    int size = COUNT(list->strengths);
    joining->fits &= size < STRENGTH_LIMIT - COUNT(draft->strengths);
    if (joining->fits && size) {
        FOR_EACH (kin, list->kins) {
            kin->first_strength += COUNT(draft->strengths);
            kin->gate = gate_of(joining, list->paths[kin - list->kins]);
            arrput(draft->kins, *kin);
        }
        memcpy(arraddnptr(draft->strengths, size), list->strengths, size);
    }
    arrfree(list->kins);
    arrfree(list->paths);
    arrfree(list->strengths);
}

/* Consumes the lists. Returns false if they do not all fit. */
static bool join_lists(Draft *draft, const Lighting *lighting)
{
    Joining joining = {draft, &lighting->rig.obstacles->barriers, .fits = true};
    for (int i = 0, other = COUNT(draft->surfaces); i < COUNT(draft->surfaces); i++) {
        int first = COUNT(draft->kins);
        join_list(&joining, &lighting->lists[i]);
        for (; other < COUNT(lighting->berths) && lighting->berths[other].surface == i; other++)
            join_list(&joining, &lighting->lists[other]);
        draft->surfaces[i].first_kin = first;
        draft->surfaces[i].kin_count = COUNT(draft->kins) - first;
    }
    hmfree(joining.gates);
    free(lighting->lists);
    return joining.fits;
}

static bool light_with(RTCDevice device, Draft *draft, const Scene *scene, Report *report)
{
    Obstacles obstacles = obstacles_create(device, scene, draft);
    Curves curves = curves_create(device, draft, scene);
    Sources sources = sources_create(draft, &obstacles, device);
    if (sources.even_lamp != NO_LAMP)
        report_warning(report, scene->path, 0, "there are no lamps, so the light is even");

    if (obstacles.barriers.left_out)
        report_warning(report, scene->path, 0,
                       "only the first %d movers stop light; %d more do not", BARRIER_LIMIT,
                       obstacles.barriers.left_out);

    Berth *berths = berths_create(draft, &obstacles);
    Lighting lighting = {{draft, &obstacles, &curves, &sources},
                         berths,
                         ZEROS_FOR(berths, KinList),
                         scene->lighting.bounces > 0 ? ZEROS_FOR(berths, Mirror) : NULL};
    sheet_loop(COUNT(berths), light_berth, &lighting, report, "light");
    if (lighting.mirrors)
        bounce_run(draft, &obstacles, device, lighting.mirrors, lighting.lists, COUNT(berths),
                   report);
    free(lighting.mirrors);
    bool fits = join_lists(draft, &lighting);
    sources_share_groups(&sources, draft);

    berths_free(berths);
    sources_free(&sources);
    curves_free(&curves);
    obstacles_free(&obstacles);
    return fits || report_error(report,
                                "%s: its light needs more than 1 GB, or 65535 ways through movers; "
                                "use fewer lamps, or shorten their reach",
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
