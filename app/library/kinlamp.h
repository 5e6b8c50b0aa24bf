/* kinlamp: a software 3D engine with live baked light. docs/library.md teaches it by example.
 *
 *     kl_level      a baked .kin file; it never changes
 *       kl_world      all that does change: bodies, movers, lamps, the sun, triggers
 *         kl_renderer   draws a view of a world, into your pixels or on a kl_screen
 *
 * Each borrows the one above it, so destroy them from the bottom up.
 *
 * Numbers   There is no floating point inside, so that results are the same on every platform and
 *           DOS needs no FPU. Lengths are in Quake's units, about 32 to a metre, and Z is up.
 * Errors    Every argument is checked. A call that makes an object returns NULL and fills in a
 *           kl_error, if you give one. A call on a world or a renderer returns a kl_status, leaves
 *           things as they were, and has kl_world_error() say why. Passing a destroyed object is
 *           the one mistake that cannot be caught.
 * Defaults  In a struct whose name ends in _def, zero means the default. NULL means all defaults.
 * Threads   The core has no global state. Any number of threads may share a level. A world and its
 *           renderers are for one thread at a time, and other worlds may run on other threads.
 * Stack     kl_draw() and the jobs that it runs need KL_STACK_SIZE. Other calls need under 32 KB.
 * Memory    Each object is one allocation, made when it is created, and a loaded level has a second
 *           for its file. No other call of the core allocates.
 */
#ifndef KL_KINLAMP_H
#define KL_KINLAMP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The version of this header. kl_version() gives that of the library that is running. */
#define KL_VERSION "0.1.0"
#define KL_VERSION_MAJOR 0
#define KL_VERSION_MINOR 1
#define KL_VERSION_PATCH 0

const char *kl_version(void);

/* ---- Numbers ---- */

/* 16.16 fixed point: lengths, degrees, seconds and proportions. */
typedef int32_t kl_fixed;

#define KL_ONE ((kl_fixed)65536)

/* From a whole number or a constant, with no floating point at run time. */
#define KL_FIXED(number) ((kl_fixed)(KL_ONE * (number)))

/* The length of a unit vector, such as a normal, which has 30 fraction bits. */
#define KL_UNIT ((int32_t)1 << 30)

/* An hour in a time of day, which has 24 fraction bits. */
#define KL_HOUR ((int32_t)1 << 24)

enum {
    KL_EXTENT = 16000, /* no coordinate is farther from 0 */
    KL_TICKS_A_SECOND = 100,
    KL_STACK_SIZE = 320 << 10,
    KL_NONE = -1 /* in place of an index */
};

typedef struct kl_vector {
    kl_fixed x, y, z;
} kl_vector;

/* A place and a direction to look in. */
typedef struct kl_pose {
    kl_vector position;
    kl_fixed yaw;   /* degrees anticlockwise from +X */
    kl_fixed pitch; /* degrees upward, from -90 to 90 */
} kl_pose;

static inline kl_fixed kl_from_float(float number)
{
    return (kl_fixed)(number * KL_ONE);
}

static inline float kl_to_float(kl_fixed number)
{
    return (float)number / KL_ONE;
}

/* The unit vector that a pose looks along. */
kl_vector kl_direction(kl_fixed yaw, kl_fixed pitch);

/* ---- Errors ---- */

typedef enum kl_status {
    KL_OK,
    KL_ERROR_ARGUMENT, /* NULL, out of range, or a wrong command */
    KL_ERROR_STALE_ID, /* the body has been destroyed */
    KL_ERROR_MEMORY,   /* the allocator failed, or a limit that you chose is used up */
    KL_ERROR_DATA,     /* a level or a saved world is damaged, or of another version */
    KL_ERROR_SYSTEM,   /* a file, the screen or the CPU will not do */
    KL_ERROR_NO_SCREEN /* KL_SCREEN_AUTO found nothing to draw on */
} kl_status;

enum { KL_MESSAGE_SIZE = 512 };

typedef struct kl_error {
    kl_status status;
    char message[KL_MESSAGE_SIZE]; /* one line; it may quote your text, unescaped */
} kl_error;

/* ---- Memory and threads ---- */

/* `allocate` returns zeroed memory of any alignment, as calloc() does, or NULL. `release` may be
 * NULL, for memory that you take back all at once. */
typedef struct kl_allocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} kl_allocator;

typedef void kl_job(void *context, int32_t number);

/* `run` calls `job` for the numbers 0 to `count` - 1, in any order and on any threads, and returns
 * when all are done. If it is NULL, the calling thread does them. */
typedef struct kl_jobs {
    void (*run)(void *pool, kl_job *job, void *context, int32_t count);
    void *pool;
} kl_jobs;

/* ---- Levels ---- */

typedef struct kl_level kl_level;

/* Checks a .kin file in memory, and uses it where it lies. `bytes` is aligned to 4 and outlives the
 * level. The level and all that is made from it take their memory from `allocator`. */
kl_level *kl_level_open(const void *bytes, size_t size, const kl_allocator *allocator,
                        kl_error *error);

/* This and every other destroy function take NULL too. */
void kl_level_destroy(kl_level *level);

/* An upright box. A body's position is that of its eye. */
typedef struct kl_shape {
    kl_vector half_size; /* each up to 128, and for a body at least 1 */
    kl_fixed eye;        /* above the middle, and inside the box */
    kl_fixed step;       /* the highest step that it walks up or down, up to 128 */
} kl_shape;

typedef struct kl_level_info {
    const char *title;
    kl_pose start;   /* of the player's eye */
    kl_shape player; /* the shape that the level was made for */
    kl_vector low, high;
    bool is_sealed;
    int32_t entities, lamps, movers, triggers, tour_stops; /* how many there are to index */
    int32_t baked_lamps;                                   /* the others follow paths */
    int32_t cells, inlets, surfaces, facets, textures, masters, instances, triangles, probes;
    uint32_t solids_hash; /* of all that a body bumps into */
    uint32_t source_hash; /* of the file that it was baked from, or 0 */
} kl_level_info;

/* All zero for NULL. Every string that a level gives lasts as long as the level. */
kl_level_info kl_level_describe(const kl_level *level);

/* The baker's warning after `previous`, or the first for NULL. Returns NULL after the last. */
const char *kl_level_warning(const kl_level *level, const char *previous);

/* A stop of the tour that the level's maker laid out. */
typedef struct kl_tour_stop {
    kl_pose eye;
    kl_fixed speed; /* units a second, on the way here */
    kl_fixed wait;  /* seconds */
    const char *caption, *commands;
    bool looks_ahead; /* on the way here, and not as in `eye` */
    bool is_cut_to;
} kl_tour_stop;

/* Returns false if there is no such stop. */
bool kl_level_tour_stop(const kl_level *level, int32_t index, kl_tour_stop *stop);

/* ---- Entities: the keys and values of the level's source, with those that only you know ---- */

/* The first entity after `previous` that gives `key` this value, or KL_NONE. Begin with KL_NONE.
 * With a NULL value, any will do. */
int32_t kl_entity_find(const kl_level *level, int32_t previous, const char *key, const char *value);

/* Returns NULL if there is no such entity or key. */
const char *kl_entity_value(const kl_level *level, int32_t entity, const char *key);

/* The entity's keys in turn, from 0. Returns NULL after the last. */
const char *kl_entity_key(const kl_level *level, int32_t entity, int32_t index);

/* These two return false, and store nothing, unless the value is one number or three. */
bool kl_entity_number(const kl_level *level, int32_t entity, const char *key, kl_fixed *number);
bool kl_entity_vector(const kl_level *level, int32_t entity, const char *key, kl_vector *vector);

/* ---- Worlds ---- */

typedef struct kl_world kl_world;

typedef struct kl_world_def {
    int32_t body_limit; /* up to 4096; 16 by default */
} kl_world_def;

/* The level as it starts, with no bodies in it. */
kl_world *kl_world_create(const kl_level *level, const kl_world_def *def, kl_error *error);
void kl_world_destroy(kl_world *world);

/* How many bytes kl_world_create() would ask for, or 0 if the arguments are wrong. */
size_t kl_world_size(const kl_level *level, const kl_world_def *def);

/* Why the last call on this world, or on one of its renderers, failed. */
const char *kl_world_error(const kl_world *world);

/* Ends a tick, once you have moved your bodies. Lamps flicker, triggers fire and movers move. */
kl_status kl_world_step(kl_world *world);

/* How many steps there have been. It wraps after 497 days. */
uint32_t kl_world_ticks(const kl_world *world);

/* Runs commands such as "lamp porch 50; sun 18:30 5; fog 0.02", up to the first that is wrong. They
 * are those of the viewer's console that change the world: day, door, filter, flicker, fog, glass,
 * gravity, horizon, lamp and sun. */
kl_status kl_world_command(kl_world *world, const char *commands);

/* Names a body, until that is destroyed. No body has the id 0. */
typedef uint32_t kl_body;

typedef enum kl_event_kind {
    KL_EVENT_TRIGGER, /* `trigger` has fired */
    KL_EVENT_MESSAGE, /* the level has `text` to say */
    KL_EVENT_EXIT,    /* an exit was reached; `text` names the next level, or is empty */
    /* A trigger's script has `hand-lamp`, `show` or `view` in it, which are yours to obey. `text`
     * is the script from the first of those; the world has run its own commands among them. */
    KL_EVENT_COMMAND,
    KL_EVENT_WRONG_COMMAND, /* `text` is a trigger's script, from the command that stopped it */
    KL_EVENT_TELEPORT,      /* a trigger has put the body somewhere else */
    KL_EVENT_RESPAWN        /* the body fell off the level, and is back at its start */
} kl_event_kind;

typedef struct kl_event {
    kl_event_kind kind;
    kl_body body;    /* that caused it, or 0 */
    int32_t trigger; /* or KL_NONE */
    const char *text;
} kl_event;

/* Gives the events of the last step in order. Returns false after the last. */
bool kl_world_next_event(kl_world *world, kl_event *event);

/* The state of a world is one block of plain data, the same on every platform. `bytes` is aligned
 * to 4, and `size` is what kl_world_save_size() gives. */
size_t kl_world_save_size(const kl_world *world);
kl_status kl_world_save(kl_world *world, void *bytes, size_t size);

typedef enum kl_restore {
    KL_RESTORE_ALL,
    KL_RESTORE_KEEP_BODIES /* the bodies stay as they are, and the clock runs on */
} kl_restore;

/* Takes what this version of the library saved, from a world with the same body limit. The level
 * may have been edited and baked again since. An edited lamp is then left as it is, and so are all
 * the movers and triggers if what any of them does has changed. KL_RESTORE_ALL brings back the ids
 * of the save, so forget any that is newer: it may be given out again. */
kl_status kl_world_restore(kl_world *world, const void *bytes, size_t size, kl_restore how);

/* ---- Lamps, movers and the sun ---- */

typedef enum kl_lamp_kind {
    KL_LAMP_POINT, /* spots and glowing surfaces too */
    KL_LAMP_SUN,
    KL_LAMP_SKY,
    KL_LAMP_AMBIENT,
    KL_LAMP_BOUNCE, /* what walls give back of a group of other lamps, which it follows */
    KL_LAMP_PATH    /* it travels, and its light is not baked */
} kl_lamp_kind;

typedef struct kl_lamp_state {
    const char *name;
    kl_lamp_kind kind;
    kl_vector position; /* for a sun, the unit vector toward it */
    kl_fixed brightness;
    uint32_t colour;
} kl_lamp_state;

/* The first lamp after `previous` that has this name, or KL_NONE. Begin with KL_NONE. */
int32_t kl_lamp_find(const kl_world *world, int32_t previous, const char *name);
kl_status kl_lamp_get(kl_world *world, int32_t lamp, kl_lamp_state *state);

/* KL_ONE is as the lamp was baked, and the most is 8 times that. */
kl_status kl_lamp_set(kl_world *world, int32_t lamp, kl_fixed brightness);

/* Every colour in this header is 0xRRGGBB. */
kl_status kl_lamp_set_colour(kl_world *world, int32_t lamp, uint32_t colour);

/* A mover is a door, lift, button, train or pane. */
typedef struct kl_mover_state {
    const char *name;
    kl_fixed position; /* along its path, up to KL_ONE; for a pane, how much light it passes */
    kl_vector low, high;
    bool is_pane, is_moving, is_removed;
} kl_mover_state;

int32_t kl_mover_find(const kl_world *world, int32_t previous, const char *name);
kl_status kl_mover_get(kl_world *world, int32_t mover, kl_mover_state *state);

/* Takes a mover to `position` in up to an hour, or at once for 0. Triggers then no longer move it.
 */
kl_status kl_mover_set(kl_world *world, int32_t mover, kl_fixed position, kl_fixed seconds);

/* Opens a mover, other than a pane, for a few seconds, and hands it back to its triggers. */
kl_status kl_mover_open(kl_world *world, int32_t mover);

/* The time of day, such as 18 * KL_HOUR. It is taken modulo 24 hours. If a `day` or a timed `sun`
 * command is moving the sun, it goes on from the time that is set. */
int32_t kl_sun_time(const kl_world *world);
kl_status kl_sun_set(kl_world *world, int32_t time);

/* ---- Bodies: boxes that walk, swim, ride movers and set off triggers ---- */

typedef struct kl_body_def {
    const kl_pose *eye;    /* the level's start by default */
    const kl_shape *shape; /* the level's player by default */
} kl_body_def;

/* Returns 0 on failure. Bodies pass through one another. */
kl_body kl_body_create(kl_world *world, const kl_body_def *def);
kl_status kl_body_destroy(kl_world *world, kl_body body);

enum {
    KL_MOVE_FORWARD = 1 << 0,
    KL_MOVE_BACK = 1 << 1,
    KL_MOVE_LEFT = 1 << 2,
    KL_MOVE_RIGHT = 1 << 3,
    KL_MOVE_JUMP = 1 << 4, /* rises, when swimming or flying */
    KL_MOVE_SINK = 1 << 5,
    KL_MOVE_USE = 1 << 6 /* opens the door, or presses the button, that it looks at */
};

typedef struct kl_move {
    uint32_t buttons;    /* KL_MOVE_ bits */
    kl_fixed speed;      /* units a second, up to 2000; 0 for a walk, which is 200 */
    kl_fixed turn, tilt; /* degrees to the left and upward in this tick, each up to 360 */
} kl_move;

/* Call it once a tick for each body, even with NULL for standing still, or the body will not fall.
 */
kl_status kl_body_move(kl_world *world, kl_body body, const kl_move *move);

/* Puts the eye exactly at `eye`, at rest. */
kl_status kl_body_place(kl_world *world, kl_body body, kl_pose eye);

/* Throws a body that is not flying, at up to 4000 units a second on each axis. */
kl_status kl_body_push(kl_world *world, kl_body body, kl_vector velocity);

enum {
    KL_BODY_FLYING = 1 << 0,
    KL_BODY_PASSIVE = 1 << 1 /* it opens doors, but no trigger moves it or sends it a text */
};

/* Turns these KL_BODY_ bits on or off. */
kl_status kl_body_set(kl_world *world, kl_body body, uint32_t flags, bool on);

typedef struct kl_body_state {
    kl_pose eye;        /* which rises smoothly over steps */
    kl_vector position; /* where the eye would be without that */
    kl_vector velocity; /* units a second */
    kl_shape shape;
    uint32_t flags;  /* KL_BODY_ bits */
    int32_t carrier; /* the mover underfoot, or KL_NONE */
    bool is_on_ground, is_swimming;
} kl_body_state;

kl_status kl_body_get(kl_world *world, kl_body body, kl_body_state *state);

/* Its eye, `blend` of the way from the tick before last (0) to the last (KL_ONE). For a wrong id it
 * is the level's start. */
kl_pose kl_body_eye(kl_world *world, kl_body body, kl_fixed blend);

/* The pose `blend` of the way from one to the other, turning the short way round. */
kl_pose kl_pose_blend(kl_pose from, kl_pose to, kl_fixed blend);

/* Somewhere for a body to glide to, as the camera of a tour does: in a straight line, over the
 * ground where it can and else through the air, opening even locked doors on the way. It turns by
 * at most 45 degrees a second, and neither falls nor is thrown. For a creature, use kl_body_move().
 */
typedef struct kl_goal {
    kl_pose eye;
    kl_fixed speed;   /* units a second, from 10 to 1000 */
    bool looks_ahead; /* it faces the way it goes, and not as in `eye` */
} kl_goal;

typedef enum kl_progress { KL_GOING, KL_ARRIVED, KL_STUCK } kl_progress;

/* Also moves `goal->eye` to the nearest place where the body fits. */
kl_status kl_body_head_for(kl_world *world, kl_body body, kl_goal *goal);

/* Call it once a tick in place of kl_body_move(). It turns KL_BODY_FLYING off. A body that is
 * inside a solid is stuck. */
kl_status kl_body_steer(kl_world *world, kl_body body, kl_progress *progress);

/* ---- Traces ---- */

typedef enum kl_hit_kind {
    KL_HIT_NOTHING,
    KL_HIT_LEVEL, /* a wall or a mover; for a box, any solid */
    KL_HIT_MODEL, /* only for a ray */
    KL_HIT_SKY,   /* only for a ray */
    KL_HIT_INSIDE /* the box began inside a solid */
} kl_hit_kind;

typedef struct kl_hit {
    kl_hit_kind kind;
    kl_vector point;  /* where the ray or the box's position stopped */
    kl_vector normal; /* a unit vector, or zero */
    int32_t mover;    /* that was hit, or that carries the model; or KL_NONE */
    const char *name; /* for a ray: a wall's texture, or a model's `targetname`; else empty */
} kl_hit;

enum {
    KL_RAY_SKIP_MOVERS = 1 << 0,
    KL_RAY_SKIP_MODELS = 1 << 1,
    KL_RAY_SKIP_TRANSLUCENT = 1 << 2 /* liquids, panes and fences */
};

/* Finds the first thing that can be seen on a line. `flags` is KL_RAY_ bits. */
kl_status kl_trace_ray(kl_world *world, kl_vector from, kl_vector to, uint32_t flags, kl_hit *hit);

/* Moves a box until it meets what a body would: brushes, clip brushes, movers and solid models. */
kl_status kl_trace_box(kl_world *world, const kl_shape *shape, kl_vector from, kl_vector to,
                       kl_hit *hit);

/* Lowers a box by up to `depth`, at most 1024. It hits only ground that a body could stand on. */
kl_status kl_trace_ground(kl_world *world, const kl_shape *shape, kl_vector from, kl_fixed depth,
                          kl_hit *hit);

/* Finds how far a body could walk from `path[0]` by level strides of up to 64 units: through doors
 * and down drops of up to `depth`, but not into deep water. `*count` is the most strides to take,
 * and becomes how many it took. Each fills the next item of `path`. */
kl_status kl_trace_walk(kl_world *world, const kl_shape *shape, kl_vector stride, kl_fixed depth,
                        kl_vector *path, int32_t *count);

/* The convex cell that holds a point, or KL_NONE in rock and outside a sealed level. */
int32_t kl_cell_at(const kl_world *world, kl_vector point);
bool kl_is_in_liquid(kl_world *world, kl_vector point);

/* ---- Views ---- */

typedef enum kl_view_mode {
    KL_VIEW_LIT,
    KL_VIEW_UNLIT,
    KL_VIEW_LIGHT, /* every surface white, under its light */
    KL_VIEW_FLAT,  /* one colour a surface */
    KL_VIEW_WIRE,
    KL_VIEW_CELLS, /* one colour a cell */
    KL_VIEW_NORMALS
} kl_view_mode;

/* A light that is worked out for each frame, such as a torch in the hand. Walls and doors stop it.
 */
typedef struct kl_light {
    kl_vector position;
    kl_vector direction; /* a unit vector for a wide beam, or zero to shine all round */
    kl_fixed reach;      /* up to 2048; the light falls evenly to nothing there */
    int16_t colour[3];   /* red, green and blue beside it; 256 shows a texture as it was painted */
    uint16_t is_cheap;   /* it lights a cube and not a ball, which is quicker on a 486 */
} kl_light;

/* A glare in the lens, unless something hides its source. */
typedef struct kl_flare {
    kl_vector position; /* or the unit vector toward it, if it is in the sky */
    kl_fixed strength;  /* up to KL_ONE */
    uint32_t is_in_sky;
} kl_flare;

typedef struct kl_air {
    kl_fixed fog;     /* its density, as in Quake's `fog` key */
    kl_fixed horizon; /* the distance at which all is fog, or 0 for none */
    uint32_t colour;
    kl_fixed mist, rain, edge_fade; /* filters over the frame, each up to KL_ONE */
} kl_air;

enum { KL_LIGHT_LIMIT = 32, KL_FLARE_LIMIT = 16, KL_BRIGHTNESS_LIMIT = 8 };
enum { KL_FOV_LEAST = 10, KL_FOV_MOST = 160 };
enum { KL_HIDE_MOVERS = 1 << 0, KL_HIDE_MODELS = 1 << 1 };

/* With the world, all that decides a frame. Get one from kl_world_view(), and change what you like.
 * A value that is out of range is drawn as the nearest that is in it. */
typedef struct kl_view {
    kl_pose eye;
    kl_fixed fov;          /* degrees across; 0 for one that widens with the frame */
    kl_fixed blend;        /* how far through the last tick the movers are drawn */
    uint32_t milliseconds; /* the time, which spins models and moves water, sky and rain */
    kl_view_mode mode;
    int32_t brightness; /* steps either side of 0; it changes the palette, and not the frame */
    uint32_t hidden;    /* KL_HIDE_ bits */
    kl_air air;
    int32_t light_count, flare_count;
    kl_light lights[KL_LIGHT_LIMIT];
    kl_flare flares[KL_FLARE_LIMIT];
} kl_view;

/* What there is to see from `eye`, `blend` of the way through the last tick. */
kl_view kl_world_view(kl_world *world, kl_pose eye, kl_fixed blend);

/* If the view has no room, the light that is farthest from the eye is left out. */
void kl_view_add_light(kl_view *view, kl_light light);

/* What one lamp gives to a point, in its brightest channel. 256 shows a texture as it was painted.
 */
typedef struct kl_lamp_share {
    int32_t lamp;
    int32_t now;
    int32_t full; /* with the lamp on, and no door in the way */
} kl_lamp_share;

enum { KL_SHARE_LIMIT = 48 };

typedef struct kl_inspection {
    kl_hit hit;
    bool takes_light;
    int32_t share_count;
    kl_lamp_share shares[KL_SHARE_LIMIT]; /* strongest first; all bounced light is one */
} kl_inspection;

/* Describes the wall in the middle of a view, and the baked light on it. It sees through models. */
kl_status kl_inspect(kl_world *world, const kl_view *view, kl_inspection *inspection);

/* ---- Drawing ---- */

typedef struct kl_renderer kl_renderer;

/* The instructions to draw with. All give the same pixels. */
typedef enum kl_cpu { KL_CPU_BEST, KL_CPU_SCALAR, KL_CPU_AVX2, KL_CPU_AVX512, KL_CPU_NEON } kl_cpu;

kl_cpu kl_cpu_best(void);
bool kl_cpu_supports(kl_cpu cpu);

enum { KL_SIZE_LEAST = 2, KL_SIZE_MOST = 8192 };

typedef struct kl_renderer_def {
    int32_t width, height; /* 320 by 200 by default */
    bool vga; /* pixels are 1.2 times as tall as wide, and the palette has 6 bits a channel */
    kl_cpu cpu;
    kl_jobs jobs;
    size_t cache_limit;  /* the most bytes of lit texels to keep; frames do not depend on it */
    size_t overlay_size; /* bytes for one frame's overlay, up to 1 MB; 16 KB by default */
} kl_renderer_def;

kl_renderer *kl_renderer_create(kl_world *world, const kl_renderer_def *def, kl_error *error);
void kl_renderer_destroy(kl_renderer *renderer);

/* How many bytes kl_renderer_create() would ask for, or 0 if the arguments are wrong. */
size_t kl_renderer_size(const kl_level *level, const kl_renderer_def *def);

typedef enum kl_format {
    KL_XRGB,   /* a uint32_t for each pixel, 0x00RRGGBB; pixels and pitch are multiples of 4 */
    KL_INDEXED /* a byte for each pixel; kl_renderer_frame() has the palette */
} kl_format;

/* Your pixels, as many as the renderer's size. They are only written, never read. */
typedef struct kl_target {
    void *pixels;
    size_t pitch; /* bytes from one row to the next; 0 if there is nothing between rows */
    kl_format format;
} kl_target;

/* Draws a view and then the overlay, which it empties. With no target the frame stays inside. */
kl_status kl_draw(kl_renderer *renderer, const kl_view *view, const kl_target *target);

typedef struct kl_frame {
    const uint8_t *pixels;
    int32_t width, height, pitch;
    const uint32_t *palette; /* 256 colours */
    uint32_t unpainted;      /* pixels that nothing covered, as when looking out of the level */
} kl_frame;

/* The frame last drawn. Before the first it has only its size. It is all zero for NULL. */
kl_frame kl_renderer_frame(const kl_renderer *renderer);

/* ---- The overlay: text, boxes and pictures on top of the next frame, in the order given ----
 *
 * X and Y are the pixel at the top left, and may lie up to a million outside the frame. A colour
 * becomes the nearest in the level's palette, which always has these four. */

enum { KL_BLACK = 0x000000, KL_WHITE = 0xFFFFFF, KL_GREY = 0x969696, KL_AMBER = 0xFFB840 };

/* A character's pixels at scale 1, with the space between characters and between lines. */
enum { KL_FONT_WIDTH = 6, KL_FONT_HEIGHT = 11 };

/* Takes a copy of `text`, which is ASCII and may have several lines. `scale` is from 1 to 64. */
kl_status kl_overlay_text(kl_renderer *renderer, int32_t x, int32_t y, int32_t scale,
                          uint32_t colour, const char *text);

kl_status kl_overlay_box(kl_renderer *renderer, int32_t x, int32_t y, int32_t width, int32_t height,
                         uint32_t colour);

typedef struct kl_picture {
    const uint32_t *pixels; /* 0xAARRGGBB, row by row; a hole where alpha is under 128 */
    int32_t width, height;  /* up to KL_SIZE_MOST */
} kl_picture;

/* Borrows the pixels until the frame has been drawn. */
kl_status kl_overlay_picture(kl_renderer *renderer, int32_t x, int32_t y, int32_t scale,
                             const kl_picture *picture);

/* ---- Input ---- */

/* What keys, mice and gamepads ask for. The comments give the usual key. */
enum {
    KL_ACTION_FORWARD = 1 << 0,    /* W, Up */
    KL_ACTION_BACK = 1 << 1,       /* S, Down */
    KL_ACTION_LEFT = 1 << 2,       /* A */
    KL_ACTION_RIGHT = 1 << 3,      /* D */
    KL_ACTION_TURN_LEFT = 1 << 4,  /* Left */
    KL_ACTION_TURN_RIGHT = 1 << 5, /* Right */
    KL_ACTION_LOOK_UP = 1 << 6,    /* Page Up */
    KL_ACTION_LOOK_DOWN = 1 << 7,  /* Page Down */
    KL_ACTION_JUMP = 1 << 8,       /* Space */
    KL_ACTION_SINK = 1 << 9,       /* C */
    KL_ACTION_RUN = 1 << 10,       /* Shift */
    KL_ACTION_USE = 1 << 11,       /* E */
    KL_ACTION_FLY = 1 << 12,       /* V */
    KL_ACTION_HAND_LAMP = 1 << 13, /* F */
    KL_ACTION_SWITCH = 1 << 14,    /* L */
    KL_ACTION_EARLIER = 1 << 15,   /* [ */
    KL_ACTION_LATER = 1 << 16,     /* ] */
    KL_ACTION_CONSOLE = 1 << 17,   /* the key left of 1 */
    KL_ACTION_HELP = 1 << 18,      /* F1 */
    KL_ACTION_LEVELS = 1 << 19,    /* F2 */
    KL_ACTION_STATS = 1 << 20,     /* F3 */
    KL_ACTION_READOUT = 1 << 21,   /* F4 */
    KL_ACTION_PAUSE = 1 << 22,     /* P */
    KL_ACTION_PICTURE = 1 << 23,   /* F12 */
    KL_ACTION_DARKER = 1 << 24,    /* - */
    KL_ACTION_BRIGHTER = 1 << 25,  /* = */
    KL_ACTION_ESCAPE = 1 << 26     /* Esc */
};

enum { KL_ACTION_COUNT = 27 };

/* The name of the action 1 << `number`, such as "turn-left", or NULL. */
const char *kl_action_name(int32_t number);

/* The number of a key or a button, by the name that the viewer's settings give it, such as "w",
 * "f5", "left-shift", "mouse-left" or "pad-south". Returns KL_NONE if there is none. Keys go by
 * their places, and are named as a US keyboard labels them. */
int32_t kl_key_find(const char *name);

enum { KL_KEY_LIMIT = 152 }; /* every key's number is under it */

/* What can be typed, besides printable ASCII. */
enum { KL_TYPED_BACKSPACE = 8, KL_TYPED_ENTER = 10, KL_TYPED_DOWN = 14, KL_TYPED_UP = 16 };
enum { KL_TYPED_LIMIT = 8 };

/* The input for one tick. */
typedef struct kl_input {
    uint32_t held;              /* the actions that were down at any time in it */
    uint32_t pressed;           /* those that went down in it */
    int32_t mouse_x, mouse_y;   /* counts to the right and toward the user */
    char typed[KL_TYPED_LIMIT]; /* by the keyboard's layout; padded with NULs */
} kl_input;

/* The usual first-person controls. */
kl_move kl_move_from_input(const kl_input *input);

/* ---- The system: memory, files and threads, on Linux and DOS ----
 *
 * All that is above needs no operating system. These calls use it, and print nothing. */

/* The system's allocator. Its blocks are aligned to 64, and on Linux a large one has huge pages. */
const kl_allocator *kl_system_allocator(void);

/* Reads a .kin file into memory from kl_system_allocator(), which the level keeps until it is
 * destroyed. A source such as a .map is refused: bake it first, with `kinlamp bake`. The message of
 * a failure is `path`, cut to its last KL_PATH_SHOWN bytes, then ": " and the cause. */
kl_level *kl_level_load(const char *path, kl_error *error);

enum { KL_PATH_SHOWN = 256, KL_THREAD_LIMIT = 256 };

/* Fills in `jobs` with a pool of `count` threads, the caller included; 0 asks for one a core, up to
 * 16. Returns how many it has, which is fewer if the system gives no more, and on DOS always 1. Any
 * renderers may share a pool, so long as they do not draw at the same time. */
int kl_threads_start(kl_jobs *jobs, int count);

/* Call it once nothing will draw with the pool again. It leaves `jobs` all zero. */
void kl_threads_stop(kl_jobs *jobs);

/* Has Linux supply every page of a renderer's memory now, since a page fault in mid-frame can take
 * milliseconds. Unless `waits`, a thread of its own does the work. On DOS it does nothing. */
void kl_renderer_prefault(kl_renderer *renderer, bool waits);

/* ---- The screen: a display with its keyboard, mouse and gamepads, on Linux and DOS ----
 *
 *     kl_screen *screen = kl_screen_open(NULL, &error);
 *     while (kl_screen_wait(screen)) {
 *         while (kl_screen_next_tick(screen, &input))
 *             ... move bodies, and step the world ...
 *         kl_screen_draw(screen, world, &view);
 *     }
 *     kl_screen_close(screen);
 *
 * A program has one screen at a time, for the thread that opened it. What it prints meanwhile is
 * lost or spoils the picture. The console comes back however the program ends: by exit(), by a
 * crash or by any signal. On Linux a child process sees to that, and the screen takes SIGINT,
 * SIGTERM, SIGHUP, SIGTSTP and SIGCONT, and as needed SIGUSR1, SIGUSR2, SIGWINCH and SIGTTIN.
 * These calls may allocate, and need KL_STACK_SIZE. Given a NULL screen, each does nothing. */

typedef struct kl_screen kl_screen;

typedef enum kl_screen_kind {
    KL_SCREEN_AUTO, /* on Linux the first of the next three that can be had; on DOS the VGA */
    KL_SCREEN_KMS,  /* the whole of a text console */
    KL_SCREEN_WINDOW,
    KL_SCREEN_TERMINAL,
    KL_SCREEN_VGA /* mode 13h, or VESA above 320 by 200 */
} kl_screen_kind;

/* Takes the place of a key's usual actions. */
typedef struct kl_binding {
    int32_t key;      /* from kl_key_find() */
    uint32_t actions; /* KL_ACTION_ bits */
    const char *text; /* for kl_screen_key_text(), or NULL */
} kl_binding;

/* The screen borrows the strings in it, those of its bindings too. A platform passes over the
 * fields that are for another. */
typedef struct kl_screen_def {
    kl_screen_kind kind;
    /* By default frames have the display's own size; any other is scaled to fit, or on DOS centred.
     * On DOS the size decides `vga`, and the cache is kept within physical memory. */
    kl_renderer_def renderer;
    int32_t threads; /* as for kl_threads_start(), unless `renderer` has jobs */

    const kl_binding *bindings; /* of two for one key, the later counts */
    int32_t binding_count;
    int32_t mouse_speed, stick_speed; /* percent, up to 2000; 100 by default */
    int32_t dead_zone; /* percent of a stick's travel, up to 90, or KL_NONE; 20 by default */
    bool inverts_mouse;

    const char *card, *connector;               /* for KMS, as `kinlamp devices` lists them */
    int32_t mode_width, mode_height, mode_rate; /* for KMS; the console's own by default */
    const char *title;                          /* of a window */
    bool uses_characters; /* in a terminal, even one that can show real pixels */
    bool skips_retrace;   /* on the VGA, shows each frame at once, which may tear */

    /* Is called inside kl_screen_wait(), when the console has been given back for a signal that is
     * about to end or stop the program. It may print, and save what would be lost. */
    void (*before_signal)(void *context);
    void *context;
} kl_screen_def;

/* Finds what would stop kl_screen_open(), as far as that can be told without taking anything. */
kl_status kl_screen_check(const kl_screen_def *def, kl_error *error);

/* On failure the console is as it was. */
kl_screen *kl_screen_open(const kl_screen_def *def, kl_error *error);
void kl_screen_close(kl_screen *screen);

/* Reads the devices, and sleeps until a frame or some ticks are due. It follows switches of
 * console, and passes on signals such as Ctrl+C and Ctrl+Z with the console given back. Returns
 * false once the screen has ended: its window was closed, the program outlived a signal to end, or
 * it failed. The console is then back, so the error can be printed. */
bool kl_screen_wait(kl_screen *screen);

/* Why the screen has failed. Its status is KL_OK if it has not. */
kl_error kl_screen_error(const kl_screen *screen);

/* Gives the input of the next tick that is owed, or returns false. After a stall, no more than a
 * quarter of a second is owed. */
bool kl_screen_next_tick(kl_screen *screen, kl_input *input);

/* If the next key to be dealt out is bound to a text, takes that. Otherwise it returns NULL. Call
 * it before each kl_screen_next_tick(), which would pass over the text. */
const char *kl_screen_key_text(kl_screen *screen);

/* Says whether the user is typing, such as into a menu. Some terminals send the same for Alt+key as
 * for Esc and then the key; that counts as Esc only while the user is typing. */
void kl_screen_set_typing(kl_screen *screen, bool is_typing);

/* How far through the last tick the next frame will be seen, once no tick is owed. */
kl_fixed kl_screen_blend(const kl_screen *screen);

/* The renderer of the next frame, for its size and its overlay. It is the screen's own, and lasts
 * until the next wait, or until another world is given or this one destroyed. Unlike other
 * renderers it need not be destroyed first: kl_world_destroy() takes it along. If there is no
 * memory for it, the screen fails and this returns NULL. */
kl_renderer *kl_screen_renderer(kl_screen *screen, kl_world *world);

/* Draws and shows a view and the overlay, once after each wait. On Linux it draws nothing if no
 * frame is due, or if the frame would be the same as the last. */
kl_status kl_screen_draw(kl_screen *screen, kl_world *world, const kl_view *view);

/* The frame last shown, or no pixels if there is none. On DOS it is read back from the card. */
kl_frame kl_screen_capture(kl_screen *screen);

enum { KL_CAPTION_SIZE = 8192 };

/* A terminal that draws in characters has frames too small to write in. This lays lines of its own
 * letters over them, until the next call; NULL or "" takes them away. It copies up to
 * KL_CAPTION_SIZE - 1 bytes. On any other display it returns false: use the overlay there. */
bool kl_screen_caption(kl_screen *screen, const char *text);

typedef struct kl_screen_info {
    kl_screen_kind kind;   /* never KL_SCREEN_AUTO while a screen is open */
    int32_t width, height; /* of a frame; a wait may change them */
    const char *fallback;  /* why KL_SCREEN_AUTO has come down to the terminal, or NULL */
    bool has_caption;
    bool wants_frame;    /* false if the last wait was only for ticks, so that no view is needed */
    bool is_swapping;    /* on DOS: physical memory does not hold the level and the least cache */
    uint32_t frame_time; /* microseconds that the last kl_screen_draw()'s frame took; 0 for none */
} kl_screen_info;

kl_screen_info kl_screen_describe(const kl_screen *screen);

#ifdef __cplusplus
}
#endif

#endif
