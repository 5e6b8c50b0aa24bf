#include "data/bake/light/bounce.h"

#include "data/bake/light/links.h"
#include "data/bake/light/sheet_loop.h"
#include "data/bake/light/spot_mirror.h"

#define LATER_ALBEDO 0.5F /* the first bounce has the lamp's own */
#define FAINTEST_GLOW 0.5F

typedef struct Bounce {
    const Draft *draft;
    const Scene *scene;
    Mirror *mirrors;
    KinList *lists;
    bool is_last;
} Bounce;

/* Sums, by lamp, what the rays of each node meet. */
static Glow gather(const Bounce *bounce, const Mirror *mirror)
{
    int nodes = COUNT(mirror->nodes);
    int *ends = ZEROS_FOR(bounce->draft->lamps, int); /* of each lamp's values, if it has any */
    Glow met = {0};
    const uint32_t *link = mirror->links;
    for (int ray = 0; ray < LINKS_A_NODE; ray++)
        for (int node = 0; node < nodes; node++, link++) {
            if (*link == NO_LINK)
                continue;
            const Mirror *other = &bounce->mirrors[*link >> LINK_NODE_BITS];
            int at = (int)(*link % (1 << LINK_NODE_BITS)), pitch = COUNT(other->nodes);
            for (int i = 0, count = COUNT(other->given.lamps); i < count; i++, at += pitch) {
                int lamp = other->given.lamps[i];
                if (!ends[lamp]) {
                    glow_values(&met, lamp, nodes);
                    ends[lamp] = COUNT(met.values);
                }
                met.values[ends[lamp] - nodes + node] += other->given.values[at];
            }
        }
    free(ends);
    return met;
}

static void pass_light(void *context, int surface)
{
    const Bounce *bounce = context;
    Mirror *mirror = &bounce->mirrors[surface];
    int nodes = COUNT(mirror->nodes);
    if (nodes == 0)
        return;
    const SceneShading *shading = sheet_shading(bounce->scene, &bounce->draft->sheets[surface]);
    Glow met = gather(bounce, mirror);
    for (int i = 0; i < COUNT(met.lamps); i++) {
        float *taken = glow_values(&mirror->taken, met.lamps[i], nodes), peak = 0;
        float *values = &met.values[i * nodes];
        for (int node = 0; node < nodes; node++) {
            values[node] *= mirror->nodes[node].shade / LINKS_A_NODE;
            taken[node] += values[node];
            peak = fmaxf(peak, values[node]);
        }
        if (bounce->is_last || shading->gives_no_bounce || peak * LATER_ALBEDO < FAINTEST_GLOW)
            continue;
        float *next = glow_values(&mirror->next, met.lamps[i], nodes);
        for (int node = 0; node < nodes; node++)
            next[node] = values[node] * LATER_ALBEDO;
    }
    glow_free(&met);
}

static void pack_and_free(void *context, int surface)
{
    const Bounce *bounce = context;
    Mirror *mirror = &bounce->mirrors[surface];
    const Spot *spots = bounce->draft->sheets[surface].spots;
    if (spots)
        spot_mirror_pack(mirror, spots, &bounce->lists[surface]);
    else
        mirror_pack(mirror, &bounce->lists[surface]);
    mirror_free(mirror);
}

void bounce_run(const Draft *draft, const Obstacles *obstacles, RTCDevice device, Mirror *mirrors,
                KinList *lists, Report *report)
{
    const Scene *scene = obstacles->scene;
    Bounce bounce = {draft, scene, mirrors, lists, false};
    int count = COUNT(draft->sheets);
    links_find(draft, obstacles, device, mirrors, report);
    for (int pass = 1; pass <= scene->lighting.bounces; pass++) {
        bounce.is_last = pass == scene->lighting.bounces;
        sheet_loop(count, pass_light, &bounce, NULL, NULL);
        for (Mirror *mirror = mirrors; mirror < mirrors + count; mirror++) {
            glow_free(&mirror->given);
            mirror->given = mirror->next;
            mirror->next = (Glow){0};
        }
    }
    sheet_loop(count, pack_and_free, &bounce, NULL, NULL);
}
