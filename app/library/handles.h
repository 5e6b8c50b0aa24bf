/* What the opaque handles of kinlamp.h hold, and what the files of the library share. */
#pragma once

#include "app/library/convert.h"
#include "data/world/world.h"
#include "render/overlay/overlay.h"
#include "render/renderer.h"

/* The memory of one handle, as its allocator gave it. */
typedef struct Allocation {
    kl_allocator allocator;
    void *memory;
    size_t size;
} Allocation;

struct kl_level {
    Level level;
    Allocation allocation;
    Allocation file; /* the bytes that kl_level_load() read; all zero after kl_level_open() */
};

struct kl_world {
    const kl_level *level;
    World *world;
    Lightmaps *lightmaps;
    uint32_t lamp_changes;    /* the World's count, when the lightmaps were last given its lamps */
    Fixed16 *mover_positions; /* this and the next are what the latest View points to */
    bool *removed;
    kl_renderer *screen_renderer; /* the one that a kl_screen has made of this world, or NULL */
    kl_error error;
    Allocation allocation;
};

struct kl_renderer {
    kl_world *world;
    kl_renderer **place_in_screen; /* where a kl_screen keeps it, or NULL if it is the program's */
    Renderer *renderer;
    Overlay overlay;
    bool has_drawn;
    uint32_t unpainted;
    Allocation allocation;
};

/* Fills in `error`, which may be NULL, and returns `status`. */
kl_status error_set(kl_error *error, kl_status status, const char *message);

/* Keeps the message for kl_world_error(), and returns KL_ERROR_ARGUMENT. `world` may be NULL. */
kl_status world_refuse(kl_world *world, const char *message);

/* How many bytes allocation_make() asks for, to hold an arena that has measured `used`. */
size_t allocation_size(size_t used);

/* `arena` has measured what it must hold, and is given that memory. Returns false after filling in
 * `error`. */
bool allocation_make(Allocation *allocation, const kl_allocator *allocator, Arena *arena,
                     kl_error *error);

/* Frees a handle's memory. `allocation` is passed by value, since it is stored in that memory. */
void allocation_release(Allocation allocation);

static inline BodyShape shape_from_kl(const kl_shape *shape)
{
    return (BodyShape){vector_from_kl(shape->half_size), shape->eye, shape->step};
}

static inline kl_shape shape_to_kl(const BodyShape *shape)
{
    return (kl_shape){vector_to_kl(shape->half_size), shape->eye, shape->step};
}

static inline uint32_t rgb_to_kl(Rgb colour)
{
    return (uint32_t)colour.red << 16 | (uint32_t)colour.green << 8 | colour.blue;
}

static inline Rgb rgb_from_kl(uint32_t colour)
{
    return (Rgb){(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour};
}

/* The renderer's form of a kl_view, with the arrays that it points to. It must not move. */
typedef struct ResolvedView {
    View view;
    DynamicLamp lamps[DYNAMIC_LAMP_LIMIT];
    Flare flares[FLARE_LIMIT];
} ResolvedView;

/* Converts a kl_view, and brings the world's lightmaps up to date with its lamps. */
void view_resolve(ResolvedView *resolved, kl_world *world, const kl_view *view);

/* Validates `def`, which may be NULL. Leaves `error` as it is if all is well. */
kl_status renderer_check_def(const kl_renderer_def *def, kl_error *error);

/* As kl_draw(), but to any canvas or none, and with arguments that have been checked. */
void renderer_draw_to(kl_renderer *renderer, const kl_view *view, const Canvas *canvas);

/* A hash of all that would decide the frame of `view`, less its time and the baked light. */
uint32_t renderer_hash_view(kl_renderer *renderer, const kl_view *view);

/* Returns NULL if this CPU or this build has no such kernel. */
const Kernel *cpu_kernel(kl_cpu cpu);

/* A ray's hit on a surface, in the public form. `mover_positions` may be NULL. */
struct RayHit;
kl_hit hit_from_ray(const Level *level, const struct RayHit *hit, const Fixed16 *mover_positions);
