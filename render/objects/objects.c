#include "render/objects/objects.h"

#include "render/objects/piece.h"
#include "render/stamp.h"

enum {
    QUEUE_LIMIT = 1 << 17,
    BATCH_LIMIT = 512,     /* pieces */
    LEAST_POOL = 12 << 10, /* words; the largest piece takes 9,000 */
};

/* A part that is waiting to be drawn. */
typedef struct Queued {
    uint32_t instance, part;
    Rect rect;
} Queued;

struct Objects {
    Palette albedo;
    Stage stage;
    Jobs jobs;
    Depth depth;
    Stance *stances; /* by instance */
    uint32_t frame;
    int32_t horizon; /* the depth beyond which nothing is drawn */

    Queued *queue;
    int32_t queued, queue_capacity;
    bool has_unqueued; /* the queue had no room for some instance */

    Piece pieces[BATCH_LIMIT];
    int32_t piece_count;
    uint32_t *pool; /* what the pieces work in */
    size_t pool_used, pool_size;

    const Layer *layer;
    bool is_last_layer;
    const Frame *target; /* set for the last batch only */
    Resolve resolve;
};

static int32_t count_parts(const Level *level)
{
    int32_t count = 0;
    for (uint32_t i = 0; i < level->instance_count && count < QUEUE_LIMIT; i++)
        count += (int32_t)level->masters[level->instances[i].master].part_count;
    return int_min(count, QUEUE_LIMIT);
}

static void find_homes(Stance *stances, const Level *level)
{
    for (uint32_t i = 0; i < level->instance_count; i++)
        stances[i].instance = &level->instances[i];
    for (uint32_t cell = 0; cell < level->cell_objects_count; cell++) {
        const InstanceCluster *clusters = &level->clusters[level->cell_objects[cell].first_cluster];
        for (const InstanceCluster *cluster = clusters;
             cluster < clusters + level->cell_objects[cell].cluster_count; cluster++)
            for (uint32_t i = 0; i < cluster->member_count; i++)
                stances[level->cluster_members[cluster->first_member + i]].home = cell;
    }
}

Objects *objects_create(Arena *arena, const Level *level, const RendererOptions *options,
                        const Cover *cover)
{
    if (level->instance_count == 0 || level->cell_objects_count == 0)
        return NULL;
    Depth depth;
    depth_init(&depth, arena, cover);
    const int32_t queue_capacity = count_parts(level);
    const size_t pool_size = (size_t)int_max(LEAST_POOL, options->width * options->height / 4);
    Stance *stances = ARENA_TAKE(arena, Stance, level->instance_count);
    Queued *queue = ARENA_TAKE(arena, Queued, queue_capacity);
    uint32_t *pool = ARENA_TAKE(arena, uint32_t, pool_size);
    Objects *objects = ARENA_TAKE(arena, Objects, 1);
    if (!objects)
        return NULL;
    palette_set(&objects->albedo, level->colours->texel, false);
    objects->stage =
        (Stage){.kernel = options->kernel, .albedo = &objects->albedo, .depth = &objects->depth};
    objects->jobs = options->jobs;
    objects->depth = depth;
    objects->stances = stances;
    objects->queue = queue;
    objects->queue_capacity = queue_capacity;
    objects->pool = pool;
    objects->pool_size = pool_size;
    find_homes(stances, level);
    return objects;
}

void objects_begin(Objects *objects, const Lights *lights, const Camera *camera)
{
    objects->stage.lights = *lights;
    objects->stage.camera = camera;
    if (stamp_advance(&objects->frame))
        for (uint32_t i = 0; i < lights->level->instance_count; i++)
            objects->stances[i].frame = 0;
    objects->queued = 0;
    objects->has_unqueued = false;
    depth_begin_frame(&objects->depth);
}

/* Where a box is on the screen. It is empty if the box is out of view or covered. */
static Rect rect_if_open(const Objects *objects, const Cover *cover, const Box *box)
{
    Rect rect = rect_intersection(cover->screen, clip_box(objects->stage.camera, box));
    return rect_is_empty(rect) || objects->stage.kernel->any_open(cover, rect) ? rect : (Rect){0};
}

/* Whether it strays by under two thirds of a pixel at that depth. */
static bool is_fine_enough(const Lod *lod, const Stance *stance, int32_t depth,
                           const Camera *camera)
{
    int64_t edge = 0;
    for (int i = 0; i < 9; i++)
        edge = wide_abs(stance->world.edges[i / 3].axis[i % 3]) > edge
                   ? wide_abs(stance->world.edges[i / 3].axis[i % 3])
                   : edge;
    return (edge >> 8) * lod->error <
           (int64_t)depth * camera->pixel_size * 2 / 3; /* 24 fraction bits */
}

/* A master's distant parts, if they will do, or else its own. */
static Master choose_parts(const Level *level, const Stance *stance, const Camera *camera)
{
    const Master *master = &level->masters[stance->instance->master];
    const Master distant = {master->first_part + master->part_count, master->distant_count, 0};
    if (!distant.part_count || stance->instance->lit_surfaces)
        return *master;
    for (uint32_t i = 0; i < distant.part_count; i++) {
        const MeshPart *part = &level->parts[distant.first_part + i];
        if (!is_fine_enough(part->lods, stance,
                            camera_depth(camera, mesh_basis_box(&stance->clip, part).low.z),
                            camera))
            return *master;
    }
    return distant;
}

/* Where a part is on the screen. It is empty if the part is out of view or beyond the horizon. */
static inline Rect part_rect(const Objects *objects, const Stance *stance, uint32_t part)
{
    const Camera *camera = objects->stage.camera;
    const Box box = mesh_basis_box(&stance->clip, &objects->stage.lights.level->parts[part]);
    return camera_depth(camera, box.low.z) > objects->horizon
               ? (Rect){0}
               : rect_intersection(camera->screen, clip_extent(camera, &box));
}

static void gather_instance(Objects *objects, const Cover *cover, uint32_t index)
{
    const Lights *lights = &objects->stage.lights;
    Stance *stance = &objects->stances[index];
    if (stance->frame == objects->frame ||
        !view_shows_mover(lights->view, stance->instance->mover_id))
        return;
    stance->frame = objects->frame;
    stance->is_unqueued = false;
    Box bounds = stance_bounds(lights->level, stance->instance, lights->view);
    if (rect_is_empty(rect_if_open(objects, cover, &bounds)))
        return;
    stance_place(stance, lights->level, lights->view, objects->stage.camera);
    stance->is_lit = false;
    const Master master = choose_parts(lights->level, stance, objects->stage.camera);
    if (master.part_count > (uint32_t)(objects->queue_capacity - objects->queued)) {
        stance->is_unqueued = objects->has_unqueued = true;
        return;
    }
    for (uint32_t i = master.first_part; i < master.first_part + master.part_count; i++) {
        const Rect rect = part_rect(objects, stance, i);
        if (!rect_is_empty(rect) && objects->stage.kernel->any_open(cover, rect))
            objects->queue[objects->queued++] = (Queued){index, i, rect};
    }
}

void objects_gather(Objects *objects, const Cover *cover, int32_t cell, int32_t horizon)
{
    const Level *level = objects->stage.lights.level;
    const CellObjects *cell_objects = &level->cell_objects[cell];
    objects->horizon = horizon;
    for (uint32_t i = 0;
         i < cell_objects->cluster_count && !objects->stage.lights.view->hides_objects; i++) {
        const InstanceCluster *cluster = &level->clusters[cell_objects->first_cluster + i];
        if (cluster->member_count > 2 &&
            rect_is_empty(rect_if_open(objects, cover, &cluster->bounds)))
            continue;
        for (uint32_t member = 0; member < cluster->member_count; member++)
            gather_instance(objects, cover, level->cluster_members[cluster->first_member + member]);
    }
}

static void prepare_piece(void *context, int32_t job)
{
    Objects *objects = context;
    piece_prepare(&objects->pieces[job], &objects->stage);
}

static void resolve_band(const Objects *objects, int32_t band)
{
    const Frame *frame = objects->target;
    for (int32_t column = 0; column < objects->depth.columns; column++) {
        int32_t x = column * TILE_WIDTH;
        int32_t y = band * BAND_HEIGHT;
        if (objects->depth.states[band * objects->depth.columns + column] == TILE_READY)
            objects->stage.kernel->resolve_tile(
                &objects->resolve, frame->pixels + y * frame->pitch + x, frame->pitch, x, y);
    }
}

static void draw_band(void *context, int32_t band)
{
    Objects *objects = context;
    const Stage *stage = &objects->stage;
    depth_fill_band(&objects->depth, stage->kernel, objects->layer, stage->camera, band,
                    objects->is_last_layer);
    for (const Piece *piece = objects->pieces; piece < objects->pieces + objects->piece_count;
         piece++)
        if (piece->rect.top < (band + 1) * BAND_HEIGHT && piece->rect.bottom > band * BAND_HEIGHT)
            piece_draw_band(piece, stage, band);
    if (objects->target)
        resolve_band(objects, band);
}

static void draw_batch(Objects *objects)
{
    jobs_run(&objects->jobs, prepare_piece, objects, objects->piece_count);
    for (int32_t i = 0; i < objects->piece_count; i++)
        depth_want(&objects->depth, objects->pieces[i].rect);
    jobs_run(&objects->jobs, draw_band, objects, objects->depth.bands);
    objects->piece_count = 0;
    objects->pool_used = 0;
}

void objects_keep_depth(Objects *objects, const Layer *layer)
{
    objects->layer = layer;
    objects->is_last_layer = false;
    depth_note_farthest(&objects->depth, layer);
    depth_want(&objects->depth, objects->stage.camera->screen);
    draw_batch(objects);
}

static const Lod *choose_lod(const Piece *piece, const Camera *camera)
{
    const Lod *lod = &piece->part->lods[piece->part->lod_count - 1];
    while (lod > piece->part->lods && !is_fine_enough(lod, piece->stance, piece->nearest, camera))
        lod--;
    return lod;
}

/* Returns false if the pool has no room. */
static bool furnish(Objects *objects, Piece *piece)
{
    piece->first_band = piece->rect.top >> BAND_HEIGHT_BITS;
    piece->run_count =
        2 * (((piece->rect.bottom - 1) >> BAND_HEIGHT_BITS) - piece->first_band + 1) + 1;
    const size_t row = vertex_row_size(piece->lod->vertex_count);
    const size_t lists =
        vertex_row_size((piece->lod->triangle_count + (uint32_t)piece->run_count + 1) / 2);
    const size_t size = (MESH_VERTEX_ROWS + 1) * row + lists;
    if (objects->pool_used + size > objects->pool_size || objects->piece_count == BATCH_LIMIT)
        return false;
    uint32_t *words = objects->pool + objects->pool_used;
    objects->pool_used += size;
    piece->vertices =
        (MeshVertices){words, words + row, words + 2 * row, words + 3 * row, words + 4 * row};
    piece->normals = words + MESH_VERTEX_ROWS * row;
    piece->triangles = (uint16_t *)(piece->normals + row);
    piece->run_ends = piece->triangles + piece->lod->triangle_count;
    objects->pieces[objects->piece_count++] = *piece;
    return true;
}

static void add_to_batch(Objects *objects, const Queued *queued)
{
    const Stage *stage = &objects->stage;
    Stance *stance = &objects->stances[queued->instance];
    Piece piece = {stance, &stage->lights.level->parts[queued->part], .rect = queued->rect};
    piece.nearest =
        int_max(camera_depth(stage->camera, mesh_basis_box(&stance->clip, piece.part).low.z), 0);
    if (depth_hides(&objects->depth, piece.rect, piece.nearest))
        return;
    if (!stance->is_lit)
        stance_light(stance, &stage->lights);
    piece.lod = choose_lod(&piece, stage->camera);
    while (!furnish(objects, &piece))
        draw_batch(objects);
}

/* Its parts were not tested against the coverage, so depth alone hides them. */
static void add_unqueued(Objects *objects, uint32_t instance)
{
    const Stance *stance = &objects->stances[instance];
    const Master master = choose_parts(objects->stage.lights.level, stance, objects->stage.camera);
    for (uint32_t i = master.first_part; i < master.first_part + master.part_count; i++) {
        const Queued part = {instance, i, part_rect(objects, stance, i)};
        if (!rect_is_empty(part.rect))
            add_to_batch(objects, &part);
    }
}

void objects_draw(Objects *objects, const Layer *layer, const Frame *frame, const Fog *fog)
{
    const Stage *stage = &objects->stage;
    const Level *level = stage->lights.level;
    objects->layer = layer;
    objects->is_last_layer = true;
    depth_note_farthest(&objects->depth, layer);
    for (int32_t i = 0; i < objects->queued; i++)
        add_to_batch(objects, &objects->queue[i]);
    for (uint32_t i = 0; objects->has_unqueued && i < level->instance_count; i++)
        if (objects->stances[i].frame == objects->frame && objects->stances[i].is_unqueued)
            add_unqueued(objects, i);
    objects->target = frame;
    objects->resolve =
        (Resolve){&objects->depth, level->colours->cube, fog, stage->lights.view->air.colour,
                  (uint32_t)int_min(stage->camera->depth_scale >> 8, UINT16_MAX)};
    draw_batch(objects);
    objects->target = NULL;
}

const Depth *objects_depth(const Objects *objects)
{
    return objects && (objects->queued || objects->has_unqueued) ? &objects->depth : NULL;
}

uint32_t objects_light_version(const Objects *objects, const Level *level, Lightmaps *lamps)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < level->instance_count; i++) {
        const Stance *stance = &objects->stances[i];
        if (stance->frame != objects->frame)
            continue;
        const Instance *instance = stance->instance;
        uint32_t lit_parts =
            instance->lit_surfaces ? level->masters[instance->master].part_count : 0;
        for (uint32_t part = 0; part < lit_parts; part++)
            sum += lightmaps_surface_version(lamps, instance->lit_surfaces - 1 + part);
        for (int32_t probe = 0; probe < stance->bearings.count; probe++)
            sum += lightmaps_surface_version(lamps, stance->bearings.surfaces[probe]);
    }
    return sum;
}
