/* The lightmap stage: finds which lamps reach each surface, and how strongly. Direct light comes
 * first, and then radiosity. Each surface pose is lit into a list of its own, so the result does
 * not depend on the threads. */
#include <stdatomic.h>

#include "data/bake/common/stages.h"
#include "data/bake/light/bounce/radiosity.h"
#include "data/bake/light/direct/direct.h"
#include "data/bake/light/direct/sector_light.h"
#include "data/bake/light/direct/stored_lightmaps.h"
#include "data/bake/light/gates.h"
#include "data/bake/light/kin_tables.h"
#include "data/bake/light/lightmap/parallel_for.h"

typedef struct LightStage {
    LightInputs inputs;
    SurfacePose *poses;
    KinList *lists;                 /* by pose */
    RadiosityPatch *patches;        /* by pose; NULL if light does not bounce */
    const SceneLamp **stopped;      /* by pose: what direct_light() returned */
    _Atomic int64_t strength_count; /* bytes of direct light so far, to stop early past the limit */
} LightStage;

static void light_pose(void *context, int index)
{
    LightStage *lighting = context;
    const SurfacePose *pose = &lighting->poses[index];
    const Scene *scene = lighting->inputs.occluders->scene;
    const Surface *surface = &lighting->inputs.draft->surfaces[pose->surface];
    if (lighting->strength_count >= STRENGTH_LIMIT)
        return;
    if (scene->stored_lightmaps && surface->kind == SURFACE_LIT)
        stored_lightmap_add(lighting->inputs.draft, scene, lighting->inputs.sources, pose->surface,
                            &lighting->lists[index]);
    else if (surface_takes_light(surface))
        lighting->stopped[index] =
            direct_light(&lighting->inputs, pose, &lighting->lists[index],
                         lighting->patches ? &lighting->patches[index] : NULL);
    if (index == pose->surface)
        sector_light_add(lighting->inputs.draft, lighting->inputs.sources, index,
                         &lighting->lists[index]);
    lighting->strength_count += COUNT(lighting->lists[index].strengths);
}

static void warn_of_stopped_light(const LightStage *lighting, Report *report)
{
    for (int i = 0; i < COUNT(lighting->poses); i++)
        if (lighting->stopped[i]) {
            report_warning(report, lighting->inputs.occluders->scene->path,
                           lighting->stopped[i]->line,
                           "light that would pass more than %d doors or panes is stopped, even "
                           "when they are open",
                           PATH_STEP_LIMIT);
            return;
        }
}

static void store_lists(Draft *draft, const LightStage *lighting, Report *report)
{
    const Occluders *occluders = lighting->inputs.occluders;
    warn_of_stopped_light(lighting, report);
    if (!gates_fit(&occluders->moving, lighting->poses, lighting->lists))
        report_warning(report, occluders->scene->path, 0,
                       "light takes more than %d ways through doors and panes, so where their "
                       "shadows overlap, the faintest follow only the nearest",
                       GATE_LIMIT);
    kin_tables_write(draft, &occluders->moving, lighting->poses, lighting->lists);
    light_sources_share_groups(lighting->inputs.sources, draft);
}

static bool light_with(RTCDevice device, Draft *draft, const Scene *scene, Report *report)
{
    Occluders occluders = occluders_create(device, scene, draft, report);
    SmoothNormals smooth_normals = smooth_normals_create(draft, scene);
    LightSources sources = light_sources_create(draft, &occluders, report);
    SurfacePose *poses = surface_poses_create(draft, &occluders);
    LightStage lighting = {.inputs = {draft, &occluders, &smooth_normals, &sources},
                           .poses = poses,
                           .lists = ZEROS_FOR(poses, KinList),
                           .patches = scene->lighting.bounces > 0 ? ZEROS_FOR(poses, RadiosityPatch)
                                                                  : NULL,
                           .stopped = ZEROS_FOR(poses, const SceneLamp *)};
    parallel_for(COUNT(poses), light_pose, &lighting, report, "light");
    if (lighting.patches && lighting.strength_count < STRENGTH_LIMIT)
        radiosity_run(draft, &occluders, device, lighting.patches, lighting.lists, COUNT(poses),
                      report);
    const char *advice = kin_tables_refusal(draft->lamps, lighting.lists, COUNT(poses));
    if (!advice)
        store_lists(draft, &lighting, report);

    for (int i = 0; i < COUNT(poses); i++) {
        kin_list_free(&lighting.lists[i]);
        if (lighting.patches)
            radiosity_patch_free(&lighting.patches[i]);
    }
    free(lighting.lists);
    free(lighting.patches);
    free(lighting.stopped);
    surface_poses_free(poses);
    light_sources_free(&sources);
    smooth_normals_free(&smooth_normals);
    occluders_free(&occluders);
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
