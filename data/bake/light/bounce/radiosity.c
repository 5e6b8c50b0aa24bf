#include "data/bake/light/bounce/radiosity.h"

#include "data/bake/common/golden_ratio.h"
#include "data/bake/light/bounce/point_patch.h"
#include "data/bake/light/bounce/radiosity_links.h"
#include "data/bake/light/lightmap/parallel_for.h"

#define LATER_ALBEDO 0.5F /* for bounces after the first, which uses the lamp's own `bounce` */
#define FAINTEST_EMISSION 0.5F

enum { CHAIN_BITS = 10 };

typedef struct Radiosity {
    const Draft *draft;
    const Scene *scene;
    RadiosityPatch *patches;
    KinList *lists;
    bool is_last;
} Radiosity;

/* A NodeLight that is being summed, with a chained hash table over its keys. */
typedef struct Gathering {
    NodeLight light;
    int nodes;
    int firsts[1 << CHAIN_BITS]; /* by hash: 1 more than the index of the first key, or 0 */
    int *nexts; /* an stb_ds array, by key: 1 more than the next in its chain, or 0 */
} Gathering;

static float *values_for(Gathering *gathering, KinKey key)
{
    uint64_t hash = (key.path * GOLDEN_RATIO_64 + key.lamp) * GOLDEN_RATIO_64;
    int *first = &gathering->firsts[hash >> (64 - CHAIN_BITS)];
    for (int i = *first; i && gathering->light.keys && gathering->nexts;
         i = gathering->nexts[i - 1])
        if (gathering->light.keys[i - 1].path == key.path &&
            gathering->light.keys[i - 1].lamp == key.lamp)
            return &gathering->light.values[(i - 1) * gathering->nodes];
    arrput(gathering->nexts, *first);
    *first = COUNT(gathering->nexts);
    return node_light_add(&gathering->light, key, gathering->nodes);
}

/* Sums, for each node of a patch and each key, the light emitted by the nodes that it is linked
 * to. */
static NodeLight gather(const Radiosity *radiosity, const RadiosityPatch *patch)
{
    Gathering gathering = {.nodes = COUNT(patch->nodes)};
    for (int ray = 0, link = 0; ray < LINKS_PER_NODE; ray++)
        for (int node = 0; node < gathering.nodes; node++, link++) {
            if (patch->links[link] == NO_LINK)
                continue;
            const RadiosityPatch *other = &radiosity->patches[patch->links[link] >> LINK_NODE_BITS];
            GatePath path = patch->link_paths ? patch->link_paths[link] : PATH_OPEN;
            int at = link_node(patch->links[link]), pitch = COUNT(other->nodes);
            for (int i = 0, count = COUNT(other->emitted.keys); i < count; i++, at += pitch) {
                KinKey key = other->emitted.keys[i];
                if (other->emitted.values[at] == 0)
                    continue;
                key.path = path ? gate_path_join(key.path, path) : key.path;
                values_for(&gathering, key)[node] += other->emitted.values[at];
            }
        }
    arrfree(gathering.nexts);
    return gathering.light;
}

/* One bounce for one patch: gathers light along its links, and keeps a share to emit in the
 * next. */
static void pass_light(void *context, int pose)
{
    const Radiosity *radiosity = context;
    RadiosityPatch *patch = &radiosity->patches[pose];
    int nodes = COUNT(patch->nodes);
    if (nodes == 0)
        return;
    const SceneShading *shading =
        bake_surface_shading(radiosity->scene, &patch->pose->bake_surface);
    NodeLight light = gather(radiosity, patch);
    for (int i = 0; i < COUNT(light.keys); i++) {
        float *received = node_light_values(&patch->received, light.keys[i], nodes), peak = 0;
        float *values = &light.values[i * nodes];
        for (int node = 0; node < nodes; node++) {
            values[node] *= patch->nodes[node].gain / LINKS_PER_NODE;
            received[node] += values[node];
            peak = fmaxf(peak, values[node]);
        }
        if (radiosity->is_last || shading->gives_no_bounce ||
            peak * LATER_ALBEDO < FAINTEST_EMISSION)
            continue;
        float *next = node_light_values(&patch->next_emitted, light.keys[i], nodes);
        for (int node = 0; node < nodes; node++)
            next[node] = values[node] * LATER_ALBEDO;
    }
    node_light_free(&light);
}

static void pack_and_free(void *context, int pose)
{
    const Radiosity *radiosity = context;
    RadiosityPatch *patch = &radiosity->patches[pose];
    if (patch->pose && patch->pose->bake_surface.sample_points)
        point_patch_pack(patch, patch->pose->bake_surface.sample_points, &radiosity->lists[pose]);
    else
        radiosity_patch_pack(patch, &radiosity->lists[pose]);
    radiosity_patch_free(patch);
}

void radiosity_run(const Draft *draft, const Occluders *occluders, RTCDevice device,
                   RadiosityPatch *patches, KinList *lists, int count, Report *report)
{
    const Scene *scene = occluders->scene;
    Radiosity radiosity = {draft, scene, patches, lists, false};
    radiosity_links_find(draft, occluders, device, patches, count, report);
    for (int pass = 1; pass <= scene->lighting.bounces; pass++) {
        radiosity.is_last = pass == scene->lighting.bounces;
        parallel_for(count, pass_light, &radiosity, NULL, NULL);
        for (RadiosityPatch *patch = patches; patch < patches + count; patch++) {
            node_light_free(&patch->emitted);
            patch->emitted = patch->next_emitted;
            patch->next_emitted = (NodeLight){0};
        }
    }
    parallel_for(count, pack_and_free, &radiosity, NULL, NULL);
}
