#include "render/mesh/meshes.h"

#include "data/base/stamp.h"
#include "render/mesh/draw_item.h"
#include "render/mesh/lod.h"

enum {
    QUEUE_LIMIT = 1 << 17, /* parts */
    BATCH_LIMIT = 512,     /* draw items */
    LEAST_POOL = 12 << 10, /* words */
    BIN_LIMIT = 2 * FRAME_SIZE_LIMIT / BAND_HEIGHT + 1,
};

_Static_assert((MESH_VERTEX_ROWS + 1) * (PART_VERTEX_LIMIT + VERTEX_GRAIN) +
                       (PART_TRIANGLE_LIMIT + BIN_LIMIT) / 2 + VERTEX_GRAIN <=
                   LEAST_POOL,
               "an empty pool holds the largest draw item");

/* A part that is waiting to be drawn. */
typedef struct QueuedPart {
    uint32_t instance, part;
    Rect rect;
} QueuedPart;

struct Meshes {
    Palette albedo;
    MeshContext context;
    Jobs jobs;
    DepthBuffer depth;
    DepthFillFunction *fill_depth;
    InstanceState *states; /* by instance */
    uint32_t frame;        /* a stamp */
    int32_t horizon;       /* the depth beyond which nothing is drawn */

    QueuedPart *queue;
    int32_t queued, queue_capacity;
    bool has_unqueued; /* the queue had no room for some instance */

    DrawItem items[BATCH_LIMIT];
    int32_t item_count;
    uint32_t *pool; /* the batch's working memory: its vertices and bins */
    size_t pool_used, pool_size;

    const PatchLayer *layer;
    bool is_last_layer;
    const Frame *target; /* set for the last batch only, which resolves into it */
    ResolveJob resolve;
};

static int32_t count_parts(const Level *level)
{
    int32_t count = 0;
    for (uint32_t i = 0; i < level->instance_count && count < QUEUE_LIMIT; i++)
        count += (int32_t)level->masters[level->instances[i].master].part_count;
    return int_min(count, QUEUE_LIMIT);
}

static void find_homes(InstanceState *states, const Level *level)
{
    for (uint32_t i = 0; i < level->instance_count; i++)
        states[i].instance = &level->instances[i];
    for (uint32_t cell = 0; cell < level->cell_objects_count; cell++) {
        const InstanceCluster *clusters = &level->clusters[level->cell_objects[cell].first_cluster];
        for (const InstanceCluster *cluster = clusters;
             cluster < clusters + level->cell_objects[cell].cluster_count; cluster++)
            for (uint32_t i = 0; i < cluster->member_count; i++)
                states[level->cluster_members[cluster->first_member + i]].home = cell;
    }
}

Meshes *meshes_create(Arena *arena, const Level *level, const CoverageBuffer *cover,
                      DepthFillFunction *fill_depth, Jobs jobs)
{
    if (level->instance_count == 0 || level->cell_objects_count == 0)
        return NULL;
    DepthBuffer depth;
    depth_init(&depth, arena, cover);
    const int32_t queue_capacity = count_parts(level);
    const size_t pool_size =
        (size_t)int_max(LEAST_POOL, cover->screen.right * cover->screen.bottom / 4);
    InstanceState *states = ARENA_TAKE(arena, InstanceState, level->instance_count);
    QueuedPart *queue = ARENA_TAKE(arena, QueuedPart, queue_capacity);
    uint32_t *pool = ARENA_TAKE(arena, uint32_t, pool_size);
    Meshes *meshes = ARENA_TAKE(arena, Meshes, 1);
    if (!meshes)
        return NULL;
    palette_set(&meshes->albedo, level->colours->texel, false);
    meshes->context =
        (MeshContext){.kernel = cover->kernel, .albedo = &meshes->albedo, .depth = &meshes->depth};
    meshes->jobs = jobs;
    meshes->fill_depth = fill_depth;
    meshes->depth = depth;
    meshes->states = states;
    meshes->queue = queue;
    meshes->queue_capacity = queue_capacity;
    meshes->pool = pool;
    meshes->pool_size = pool_size;
    find_homes(states, level);
    return meshes;
}

void meshes_begin(Meshes *meshes, const MeshLights *lights, const Camera *camera)
{
    meshes->context.lights = *lights;
    meshes->context.camera = camera;
    if (stamp_advance(&meshes->frame))
        for (uint32_t i = 0; i < lights->level->instance_count; i++)
            meshes->states[i].frame = 0;
    meshes->queued = 0;
    meshes->has_unqueued = false;
    depth_begin_frame(&meshes->depth);
}

/* A box's bounds on the screen. They are empty if it is out of view or covered. */
static Rect rect_if_open(const Meshes *meshes, const CoverageBuffer *cover, const Box *box)
{
    Rect rect = rect_intersection(cover->screen, clip_box(meshes->context.camera, box));
    return rect_is_empty(rect) || cover_any_open(cover, rect) ? rect : (Rect){0};
}

/* A part's bounds on the screen. They are empty if it is out of view or beyond the horizon. */
static inline Rect part_rect(const Meshes *meshes, const InstanceState *state, uint32_t part)
{
    const Camera *camera = meshes->context.camera;
    const Box box = mesh_basis_box(&state->clip, &meshes->context.lights.level->parts[part]);
    return camera_depth(camera, box.low.z) > meshes->horizon
               ? (Rect){0}
               : rect_intersection(camera->screen, clip_extent(camera, &box));
}

static void gather_instance(Meshes *meshes, const CoverageBuffer *cover, uint32_t index)
{
    const MeshLights *lights = &meshes->context.lights;
    InstanceState *state = &meshes->states[index];
    if (state->frame == meshes->frame || !view_shows_mover(lights->view, state->instance->mover_id))
        return;
    state->frame = meshes->frame;
    state->is_unqueued = false;
    Box bounds = instance_state_bounds(lights->level, state->instance, lights->view);
    if (rect_is_empty(rect_if_open(meshes, cover, &bounds)))
        return;
    instance_state_place(state, lights->level, lights->view, meshes->context.camera);
    state->is_lit = false;
    const Master master = lod_choose_parts(lights->level, state, meshes->context.camera);
    if (master.part_count > (uint32_t)(meshes->queue_capacity - meshes->queued)) {
        state->is_unqueued = meshes->has_unqueued = true;
        return;
    }
    for (uint32_t i = master.first_part; i < master.first_part + master.part_count; i++) {
        const Rect rect = part_rect(meshes, state, i);
        if (!rect_is_empty(rect) && cover_any_open(cover, rect))
            meshes->queue[meshes->queued++] = (QueuedPart){index, i, rect};
    }
}

void meshes_gather(Meshes *meshes, const CoverageBuffer *cover, int32_t cell, int32_t horizon)
{
    const Level *level = meshes->context.lights.level;
    const CellObjects *cell_objects = &level->cell_objects[cell];
    meshes->horizon = horizon;
    for (uint32_t i = 0;
         i < cell_objects->cluster_count && !meshes->context.lights.view->hides_objects; i++) {
        const InstanceCluster *cluster = &level->clusters[cell_objects->first_cluster + i];
        if (cluster->member_count > 2 &&
            rect_is_empty(rect_if_open(meshes, cover, &cluster->bounds)))
            continue;
        for (uint32_t member = 0; member < cluster->member_count; member++)
            gather_instance(meshes, cover, level->cluster_members[cluster->first_member + member]);
    }
}

static void prepare_item(void *shared, int32_t job)
{
    Meshes *meshes = shared;
    item_prepare(&meshes->items[job], &meshes->context);
}

static void resolve_band(const Meshes *meshes, int32_t band)
{
    const Frame *frame = meshes->target;
    for (int32_t column = 0; column < meshes->depth.columns; column++) {
        int32_t x = column * TILE_WIDTH;
        int32_t y = band * BAND_HEIGHT;
        if (meshes->depth.states[band * meshes->depth.columns + column] == TILE_READY)
            meshes->context.kernel->resolve_tile(
                &meshes->resolve, frame->pixels + y * frame->pitch + x, frame->pitch, x, y);
    }
}

static void draw_band(void *shared, int32_t band)
{
    Meshes *meshes = shared;
    const MeshContext *context = &meshes->context;
    depth_fill_band(&meshes->depth, meshes->fill_depth, context->kernel, meshes->layer,
                    context->camera, band, meshes->is_last_layer);
    for (const DrawItem *item = meshes->items; item < meshes->items + meshes->item_count; item++)
        if (item->rect.top < (band + 1) * BAND_HEIGHT && item->rect.bottom > band * BAND_HEIGHT)
            item_draw_band(item, context, band);
    if (meshes->target)
        resolve_band(meshes, band);
}

static void draw_batch(Meshes *meshes)
{
    jobs_run(&meshes->jobs, prepare_item, meshes, meshes->item_count);
    for (int32_t i = 0; i < meshes->item_count; i++)
        depth_want(&meshes->depth, meshes->items[i].rect);
    jobs_run(&meshes->jobs, draw_band, meshes, meshes->depth.bands);
    meshes->item_count = 0;
    meshes->pool_used = 0;
}

void meshes_keep_depth(Meshes *meshes, const PatchLayer *layer)
{
    meshes->layer = layer;
    meshes->is_last_layer = false;
    depth_note_farthest(&meshes->depth, layer);
    depth_want(&meshes->depth, meshes->context.camera->screen);
    draw_batch(meshes);
}

/* Gives the item its working memory, and adds it to the batch. Returns false if either is full. */
static bool allocate_item(Meshes *meshes, DrawItem *item)
{
    item->first_band = item->rect.top >> BAND_HEIGHT_BITS;
    item->bin_count =
        2 * (((item->rect.bottom - 1) >> BAND_HEIGHT_BITS) - item->first_band + 1) + 1;
    const size_t row = vertex_row_size(item->lod->vertex_count);
    const size_t lists =
        vertex_row_size((item->lod->triangle_count + (uint32_t)item->bin_count + 1) / 2);
    const size_t size = (MESH_VERTEX_ROWS + 1) * row + lists;
    if (meshes->pool_used + size > meshes->pool_size || meshes->item_count == BATCH_LIMIT)
        return false;
    uint32_t *words = meshes->pool + meshes->pool_used;
    meshes->pool_used += size;
    item->vertices =
        (MeshVertices){words, words + row, words + 2 * row, words + 3 * row, words + 4 * row};
    item->normals = words + MESH_VERTEX_ROWS * row;
    item->triangles = (uint16_t *)(item->normals + row);
    item->bin_ends = item->triangles + item->lod->triangle_count;
    meshes->items[meshes->item_count++] = *item;
    return true;
}

static void add_to_batch(Meshes *meshes, const QueuedPart *queued)
{
    const MeshContext *context = &meshes->context;
    InstanceState *state = &meshes->states[queued->instance];
    DrawItem item = {state, &context->lights.level->parts[queued->part], .rect = queued->rect};
    item.nearest =
        int_max(camera_depth(context->camera, mesh_basis_box(&state->clip, item.part).low.z), 0);
    if (depth_hides(&meshes->depth, item.rect, item.nearest))
        return;
    if (!state->is_lit)
        instance_state_light(state, &context->lights);
    item.lod = lod_choose(item.part, state, item.nearest, context->camera);
    while (!allocate_item(meshes, &item))
        draw_batch(meshes);
}

/* Draws an instance that the queue had no room for. Its parts were not tested against the coverage
 * buffer, so only the depth buffer hides them. */
static void add_unqueued(Meshes *meshes, uint32_t instance)
{
    const InstanceState *state = &meshes->states[instance];
    const Master master =
        lod_choose_parts(meshes->context.lights.level, state, meshes->context.camera);
    for (uint32_t i = master.first_part; i < master.first_part + master.part_count; i++) {
        const QueuedPart part = {instance, i, part_rect(meshes, state, i)};
        if (!rect_is_empty(part.rect))
            add_to_batch(meshes, &part);
    }
}

void meshes_draw(Meshes *meshes, const PatchLayer *layer, const Frame *frame, const FogTable *fog)
{
    const MeshContext *context = &meshes->context;
    const Level *level = context->lights.level;
    meshes->layer = layer;
    meshes->is_last_layer = true;
    depth_note_farthest(&meshes->depth, layer);
    for (int32_t i = 0; i < meshes->queued; i++)
        add_to_batch(meshes, &meshes->queue[i]);
    for (uint32_t i = 0; meshes->has_unqueued && i < level->instance_count; i++)
        if (meshes->states[i].frame == meshes->frame && meshes->states[i].is_unqueued)
            add_unqueued(meshes, i);
    meshes->target = frame;
    meshes->resolve = (ResolveJob){
        &meshes->depth, level->colours->cube, fog, context->lights.view->air.colour,
        (uint32_t)int_min(context->camera->depth_scale >> (16 - RESOLVE_SCALE_BITS), UINT16_MAX)};
    draw_batch(meshes);
    meshes->target = NULL;
}

const DepthBuffer *meshes_depth(const Meshes *meshes)
{
    return meshes && (meshes->queued || meshes->has_unqueued) ? &meshes->depth : NULL;
}

uint32_t meshes_light_version(const Meshes *meshes, const Level *level, Lightmaps *lightmaps)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < level->instance_count; i++) {
        const InstanceState *state = &meshes->states[i];
        if (state->frame != meshes->frame)
            continue;
        const Instance *instance = state->instance;
        uint32_t lit_parts =
            instance->lit_surfaces ? level->masters[instance->master].part_count : 0;
        for (uint32_t part = 0; part < lit_parts; part++)
            sum += lightmaps_surface_version(lightmaps, instance->lit_surfaces - 1 + part);
        for (int32_t probe = 0; probe < state->probes.count; probe++)
            sum += lightmaps_surface_version(lightmaps, state->probes.surfaces[probe]);
    }
    return sum;
}
