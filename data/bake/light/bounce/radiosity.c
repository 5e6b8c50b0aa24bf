#include "data/bake/light/bounce/radiosity.h"

#include "data/bake/light/bounce/point_patch.h"
#include "data/bake/light/bounce/radiosity_links.h"
#include "data/bake/light/lightmap/parallel_for.h"

#define LATER_ALBEDO 0.5F /* the first bounce has the lamp's own */
#define FAINTEST_GLOW 0.5F
#define GOLDEN_RATIO_64 0x9E3779B97F4A7C15U

enum { CHAIN_BITS = 10 };

typedef struct Bounce {
    const Draft *draft;
    const Scene *scene;
    Mirror *mirrors;
    KinList *lists;
    bool is_last;
} Bounce;

/* A glow that is being summed, with its beams in hash chains so that they are soon found. */
typedef struct Gathering {
    Glow met;
    int nodes;
    int firsts[1 << CHAIN_BITS]; /* 1 more than the index of a beam, or 0 */
    int *nexts;                  /* the same by beam, as an stb_ds array */
} Gathering;

static float *values_for(Gathering *gathering, Beam beam)
{
    uint64_t hash = (beam.path * GOLDEN_RATIO_64 + beam.lamp) * GOLDEN_RATIO_64;
    int *first = &gathering->firsts[hash >> (64 - CHAIN_BITS)];
    for (int i = *first; i && gathering->met.beams && gathering->nexts; i = gathering->nexts[i - 1])
        if (gathering->met.beams[i - 1].path == beam.path &&
            gathering->met.beams[i - 1].lamp == beam.lamp)
            return &gathering->met.values[(i - 1) * gathering->nodes];
    arrput(gathering->nexts, *first);
    *first = COUNT(gathering->nexts);
    return glow_add(&gathering->met, beam, gathering->nodes);
}

/* Sums, by beam, what the rays of each node meet. */
static Glow gather(const Bounce *bounce, const Mirror *mirror)
{
    Gathering gathering = {.nodes = COUNT(mirror->nodes)};
    for (int ray = 0, link = 0; ray < LINKS_A_NODE; ray++)
        for (int node = 0; node < gathering.nodes; node++, link++) {
            if (mirror->links[link] == NO_LINK)
                continue;
            const Mirror *other = &bounce->mirrors[mirror->links[link] >> LINK_NODE_BITS];
            Path path = mirror->link_paths ? mirror->link_paths[link] : PATH_OPEN;
            int at = link_node(mirror->links[link]), pitch = COUNT(other->nodes);
            for (int i = 0, count = COUNT(other->given.beams); i < count; i++, at += pitch) {
                Beam beam = other->given.beams[i];
                if (other->given.values[at] == 0)
                    continue;
                beam.path = path ? path_join(beam.path, path) : beam.path;
                values_for(&gathering, beam)[node] += other->given.values[at];
            }
        }
    arrfree(gathering.nexts);
    return gathering.met;
}

static void pass_light(void *context, int berth)
{
    const Bounce *bounce = context;
    Mirror *mirror = &bounce->mirrors[berth];
    int nodes = COUNT(mirror->nodes);
    if (nodes == 0)
        return;
    const SceneShading *shading = sheet_shading(bounce->scene, &mirror->berth->sheet);
    Glow met = gather(bounce, mirror);
    for (int i = 0; i < COUNT(met.beams); i++) {
        float *taken = glow_values(&mirror->taken, met.beams[i], nodes), peak = 0;
        float *values = &met.values[i * nodes];
        for (int node = 0; node < nodes; node++) {
            values[node] *= mirror->nodes[node].shade / LINKS_A_NODE;
            taken[node] += values[node];
            peak = fmaxf(peak, values[node]);
        }
        if (bounce->is_last || shading->gives_no_bounce || peak * LATER_ALBEDO < FAINTEST_GLOW)
            continue;
        float *next = glow_values(&mirror->next, met.beams[i], nodes);
        for (int node = 0; node < nodes; node++)
            next[node] = values[node] * LATER_ALBEDO;
    }
    glow_free(&met);
}

static void pack_and_free(void *context, int berth)
{
    const Bounce *bounce = context;
    Mirror *mirror = &bounce->mirrors[berth];
    if (mirror->berth && mirror->berth->sheet.spots)
        spot_mirror_pack(mirror, mirror->berth->sheet.spots, &bounce->lists[berth]);
    else
        mirror_pack(mirror, &bounce->lists[berth]);
    mirror_free(mirror);
}

void bounce_run(const Draft *draft, const Obstacles *obstacles, RTCDevice device, Mirror *mirrors,
                KinList *lists, int count, Report *report)
{
    const Scene *scene = obstacles->scene;
    Bounce bounce = {draft, scene, mirrors, lists, false};
    links_find(draft, obstacles, device, mirrors, count, report);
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
