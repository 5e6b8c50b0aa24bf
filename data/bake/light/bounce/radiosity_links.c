#include "data/bake/light/bounce/radiosity_links.h"

#include "data/bake/light/bounce/point_patch.h"
#include "data/bake/light/lightmap/parallel_for.h"
#include "data/bake/light/trace/ray_bundle.h"
#include "data/base/assert.h"

/* A node casts its rays from DISC_ORIGINS points on a disc that is raised clear of ledges and
 * trim, and that ignores where its surface ends. What nodes see then varies so gently that surfaces
 * agree where they meet, though their nodes are in different places. The sizes are in units. */
enum { DISC_ORIGINS = PACKET_SIZE, DISC_RADIUS = 56, DISC_HEIGHT = 16 };

typedef struct LinkBuilder {
    const Occluders *occluders;
    Tracer *tracer;
    RadiosityPatch *patches;
    /* The disc's points and the rays' directions, for a surface that faces +Z. */
    Point offsets[DISC_ORIGINS], directions[LINKS_PER_NODE];
} LinkBuilder;

/* A tracer over the surfaces that stop light, in which a hit's id is the index of a surface. */
static Tracer *create_patch_tracer(const Draft *draft, const Occluders *occluders, RTCDevice device)
{
    TraceTarget *targets = NULL;
    for (int i = 0; i < COUNT(draft->bake_surfaces); i++) {
        const BakeSurface *bake_surface = &draft->bake_surfaces[i];
        const Surface *surface = &draft->surfaces[i];
        if (bake_surface->brush >= 0 &&
            occluders_include_brush(occluders, &occluders->scene->brushes[bake_surface->brush]) &&
            (surface->kind == SURFACE_SKY || !occluders->has_holes[surface->texture]))
            arrput(targets, ((TraceTarget){.polygon = &bake_surface->polygon, .id = i}));
    }
    return tracer_create(device, targets);
}

/* Rotates vectors from the frame whose up is +Z into the frame whose up is `normal`. */
static void turn_to(Point normal, const Point *vectors, int count, Float3 *turned)
{
    Point u = spiral_direction(normal, M_PI / 2, 0), v = point_cross(normal, u);
    for (int i = 0; i < count; i++) {
        Point flat = point_along(point_scale(u, vectors[i].x), v, vectors[i].y);
        turned[i] = float3_of(point_along(flat, normal, vectors[i].z));
    }
}

/* Moves from `from` by each of `directions`, but stops well short of any wall. */
static void advance(const Occluders *occluders, Float3 from, const Float3 *directions, int count,
                    Float3 *reached)
{
    RayPacket packet = {0};
    for (int i = 0; i < count; i++)
        packet_add(&packet, from, directions[i]);
    PacketHits hits;
    tracer_find_hits(occluders->walls, &packet, &hits);
    for (int i = 0; i < count; i++)
        reached[i] =
            packet_point(&packet, i, hits.target[i] == NO_TARGET ? 0.99F : 0.6F * hits.length[i]);
}

/* The link for a ray that hits `surface` at `end`. There is none for a miss, a back face or a
 * surface with no patch. */
static uint32_t link_of(const RadiosityPatch *patches, int surface, Float3 direction, Float3 end)
{
    if (surface == NO_TARGET || !patches[surface].nodes ||
        float3_dot(direction, patches[surface].normal) > 0)
        return NO_LINK;
    ASSERT((uint32_t)surface < NO_LINK >> LINK_NODE_BITS);
    return (uint32_t)surface << LINK_NODE_BITS | radiosity_patch_node_near(&patches[surface], end);
}

/* Where the rays of one patch start, for each of its nodes. */
typedef struct DiscOrigins {
    Float3 positions[NODE_LIMIT][DISC_ORIGINS];
    GatePath paths[NODE_LIMIT][DISC_ORIGINS]; /* from the node to each of those positions */
} DiscOrigins;

/* A packet of rays, and the links that they are for. */
typedef struct LinkPacket {
    RayPacket packet;
    int links[PACKET_SIZE];
    GatePath paths[PACKET_SIZE]; /* from the node to where the ray starts */
} LinkPacket;

static void link_packet_add(LinkPacket *rays, int link, Float3 from, Float3 direction,
                            GatePath path)
{
    rays->links[rays->packet.count] = link;
    rays->paths[rays->packet.count] = path;
    packet_add(&rays->packet, from, direction);
}

/* Finds the movers on each link of a packet, and drops the links that are always blocked. A link's
 * light goes from the far node to where the ray met its surface, back along the ray, and from there
 * to the near node. */
static void find_paths(const LinkBuilder *builder, RadiosityPatch *patch, LinkPacket *rays,
                       const PacketHits *hits)
{
    RayPacket *packet = &rays->packet, beyond = {0};
    for (int ray = 0; ray < PACKET_SIZE; ray++) {
        uint32_t link = patch->links[rays->links[ray]];
        packet->length[ray] = hits->length[ray] - (float)RAY_BIAS / FAR_RAY_LENGTH;
        Float3 end = packet_point(packet, ray, packet->length[ray]), node = end;
        if (link != NO_LINK)
            node = builder->patches[link >> LINK_NODE_BITS].nodes[link_node(link)].position;
        packet_add_between(&beyond, end, node);
        if (link == NO_LINK)
            packet->length[ray] = beyond.length[ray] = -1;
    }
    const MovingOccluders *moving = &builder->occluders->moving;
    GatePath along[PACKET_SIZE], far_leg[PACKET_SIZE];
    moving_occluders_trace(moving, patch->pose->own_mover, packet, RAY_END_BLOCKS, along);
    moving_occluders_trace(moving, patch->pose->own_mover, &beyond, RAY_END_BLOCKS, far_leg);
    for (int ray = 0; ray < PACKET_SIZE; ray++) {
        GatePath path = rays->paths[ray];
        if (along[ray] | far_leg[ray])
            path = gate_path_join(gate_path_join(path, along[ray]), far_leg[ray]);
        if (path == PATH_BLOCKED) {
            patch->links[rays->links[ray]] = NO_LINK;
        } else if (path != PATH_OPEN) {
            while (COUNT(patch->link_paths) < COUNT(patch->links))
                arrput(patch->link_paths, PATH_OPEN);
            patch->link_paths[rays->links[ray]] = gate_path_soften(path);
        }
    }
}

static void trace_link_packet(const LinkBuilder *builder, RadiosityPatch *patch, LinkPacket *rays,
                              PacketHits *hits)
{
    const RayPacket *packet = &rays->packet;
    tracer_find_hits(builder->tracer, packet, hits);
    for (int ray = 0; ray < PACKET_SIZE; ray++) {
        Float3 direction = {
            {packet->direction[0][ray], packet->direction[1][ray], packet->direction[2][ray]}};
        patch->links[rays->links[ray]] = link_of(builder->patches, hits->target[ray], direction,
                                                 packet_point(packet, ray, hits->length[ray]));
    }
    if (builder->occluders->moving.all)
        find_paths(builder, patch, rays, hits);
}

/* Links the nodes of a patch, and adds up their ambient occlusion in `occlusions`. Each direction
 * is cast from one origin of each node. A packet is quickest if its rays are alike, so rays are
 * grouped by direction. */
static void cast(const LinkBuilder *builder, RadiosityPatch *patch, const Float3 *directions,
                 const DiscOrigins *origins, float *occlusions)
{
    int nodes = COUNT(patch->nodes), count = nodes * LINKS_PER_NODE;
    float per_depth =
        FAR_RAY_LENGTH / (float)fmax(builder->occluders->scene->lighting.dirt_depth, 1);
    arrsetlen(patch->links, count);
    for (int first = 0; first < count; first += PACKET_SIZE) {
        LinkPacket rays = {0};
        for (int i = first; i < first + PACKET_SIZE; i++) {
            int node = i % nodes, origin = i / nodes * 7 % DISC_ORIGINS;
            link_packet_add(&rays, i, origins->positions[node][origin], directions[i / nodes],
                            origins->paths[node][origin]);
        }
        PacketHits hits;
        trace_link_packet(builder, patch, &rays, &hits);
        for (int ray = 0, i = first; ray < PACKET_SIZE; ray++, i++) {
            float closeness = 1 - hits.length[ray] * per_depth;
            if (closeness > 0 && patch->links[i] != NO_LINK)
                occlusions[i % nodes] += closeness / LINKS_PER_NODE;
        }
    }
}

_Static_assert(LINKS_PER_NODE % PACKET_SIZE == 0, "every packet is full");

static void link_sample_points(const LinkBuilder *builder, RadiosityPatch *patch)
{
    int nodes = COUNT(patch->nodes);
    arrsetlen(patch->links, (size_t)nodes * LINKS_PER_NODE);
    for (int node = 0; node < nodes; node++) {
        Float3 directions[LINKS_PER_NODE];
        turn_to(point_patch_facing(node), builder->directions, LINKS_PER_NODE, directions);
        for (int first = 0; first < LINKS_PER_NODE; first += PACKET_SIZE) {
            LinkPacket rays = {0};
            for (int direction = first; direction < first + PACKET_SIZE; direction++)
                link_packet_add(&rays, direction * nodes + node, patch->nodes[node].position,
                                directions[direction], PATH_OPEN);
            PacketHits hits;
            trace_link_packet(builder, patch, &rays, &hits);
        }
    }
}

static void link_patch(void *context, int pose)
{
    const LinkBuilder *builder = context;
    RadiosityPatch *patch = &builder->patches[pose];
    if (!patch->nodes)
        return;
    const BakeSurface *bake_surface = &patch->pose->bake_surface;
    if (bake_surface->sample_points) {
        link_sample_points(builder, patch);
        return;
    }
    Float3 offsets[DISC_ORIGINS], directions[LINKS_PER_NODE];
    DiscOrigins origins;
    Float3 rise = float3_of(point_scale(bake_surface->plane.gradient, DISC_HEIGHT));
    turn_to(bake_surface->plane.gradient, builder->offsets, DISC_ORIGINS, offsets);
    turn_to(bake_surface->plane.gradient, builder->directions, LINKS_PER_NODE, directions);
    for (int node = 0; node < COUNT(patch->nodes); node++) {
        Float3 middle;
        advance(builder->occluders, patch->nodes[node].position, &rise, 1, &middle);
        advance(builder->occluders, middle, offsets, DISC_ORIGINS, origins.positions[node]);
        RayPacket legs = {0};
        for (int i = 0; i < DISC_ORIGINS; i++)
            packet_add_between(&legs, patch->nodes[node].position, origins.positions[node][i]);
        moving_occluders_trace(&builder->occluders->moving, patch->pose->own_mover, &legs,
                               RAY_END_BLOCKS, origins.paths[node]);
    }

    float occlusions[NODE_LIMIT] = {0};
    cast(builder, patch, directions, &origins, occlusions);
    const Scene *scene = builder->occluders->scene;
    const SceneShading *shading = &scene->brushes[bake_surface->brush].shading;
    Dirt dirt = shading->takes_no_dirt ? (Dirt){0} : scene->lighting.bounce_dirt;
    for (int node = 0; node < COUNT(patch->nodes); node++)
        patch->nodes[node].gain =
            (float)(1 - shading->dimming) * dirt_share_left(dirt, occlusions[node]);
}

void radiosity_links_find(const Draft *draft, const Occluders *occluders, RTCDevice device,
                          RadiosityPatch *patches, int count, Report *report)
{
    const Point up = {{0, 0, 1}};
    LinkBuilder builder = {.occluders = occluders,
                           .tracer = create_patch_tracer(draft, occluders, device),
                           .patches = patches};
    for (int i = 0; i < DISC_ORIGINS; i++)
        builder.offsets[i] = point_scale(spiral_direction(up, M_PI / 2, i),
                                         DISC_RADIUS * sqrt((i + 0.5) / DISC_ORIGINS));
    for (int i = 0; i < LINKS_PER_NODE; i++) /* cosine-weighted, so each ray counts the same */
        builder.directions[i] = point_scale(
            spiral_direction(up, asin(sqrt((i + 0.5) / LINKS_PER_NODE)), i), FAR_RAY_LENGTH);
    parallel_for(count, link_patch, &builder, report, "bounce");
    tracer_free(builder.tracer);
}
