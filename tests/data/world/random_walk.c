/* Random keys on real levels, with the body checked at every tick against the level's source.
 * $KINLAMP_WALK_LEVEL names a level to walk in place of the usual three. */
#include <stdio.h>
#include <stdlib.h>

#include "input/actions.h"
#include "tests/support/baked.h"
#include "tests/support/playground.h"
#include "tests/support/suite.h"

enum { TICKS = 100000, TICKS_A_VISIT = 1000 };

static const char *const LEVELS[] = {"levels/librequake/lq1/maps/src/e1/lq_e1m1.map",
                                     "levels/librequake/lq1/maps/src/e0/lq_e0m1.map",
                                     "levels/spirit/spirit1dm1.map"};

/* The body may sink 1/32 unit into a surface. */
static const double DEPTH_ALLOWED = 0.033;

typedef struct Walk {
    Playground *playground;
    uint64_t seed;
    int tick;
    kl_input input;
    int ticks_to_hold; /* left until other keys are chosen */
    int ticks_still;   /* for which these keys have not moved the body */
    Point position;    /* of the eye, were it not smoothed */
    double distance;
    const SceneBrush **near; /* the solid brushes that can come near `gathered_at` */
    Point gathered_at;
} Walk;

static double travel_of(const Scene *scene, const SceneBrush *brush)
{
    if (brush->mover == NO_MOVER)
        return 0;
    const SceneMover *mover = &scene->movers[brush->mover];
    return scene_mover_distance(mover, COUNT(mover->path_points));
}

static void gather(Walk *walk)
{
    if (walk->near && point_length(point_subtract(walk->position, walk->gathered_at)) < 100)
        return;
    Bounds box = playground_body(walk->position);
    walk->gathered_at = walk->position;
    arrfree(walk->near);
    const Scene *scene = &walk->playground->scene;
    FOR_EACH (brush, scene->brushes)
        if (brush->role != ROLE_DECOR && brush->role != ROLE_LIQUID &&
            bounds_near(&brush->bounds, &box, 128 + travel_of(scene, brush)))
            arrput(walk->near, brush);
}

static double depth_in_walls(const Walk *walk, Bounds box)
{
    double depth = 0;
    FOR_EACH (near, walk->near)
        depth = fmax(depth, playground_depth(walk->playground, *near, box));
    return depth;
}

/* Check's own assertions write to a file even when they pass, which is too slow for every tick. */
static void require(const Walk *walk, bool holds, const char *fault)
{
    if (!holds)
        ck_abort_msg("%s: %s at tick %d: %.5f %.5f %.5f, yaw %.5f, keys %#x",
                     walk->playground->scene.path, fault, walk->tick, walk->position.x,
                     walk->position.y, walk->position.z,
                     real_of_fixed(viewer_body(walk->playground->viewer)->yaw), walk->input.held);
}

static uint32_t perhaps(Walk *walk, int percent, Action action)
{
    return random_between(&walk->seed, 0, 99) < percent ? action_bit(action) : 0;
}

static void choose_keys(Walk *walk)
{
    static const int percent[KL_ACTION_COUNT] = {
        [ACTION_FORWARD] = 80,   [ACTION_BACK] = 10,       [ACTION_LEFT] = 15, [ACTION_RIGHT] = 15,
        [ACTION_TURN_LEFT] = 10, [ACTION_TURN_RIGHT] = 10, [ACTION_JUMP] = 20, [ACTION_SINK] = 10,
        [ACTION_RUN] = 50,       [ACTION_USE] = 20};
    const Body *player = viewer_body(walk->playground->viewer);
    walk->input = (kl_input){.held = walk->input.held};
    if (walk->ticks_to_hold-- > 0)
        return;
    uint32_t keys = perhaps(walk, player->is_flying ? 30 : 4, ACTION_FLY);
    for (int action = 0; action < KL_ACTION_COUNT; action++)
        keys |= perhaps(walk, percent[action], action);
    walk->input =
        (kl_input){keys, keys, .mouse_x = random_between(&walk->seed, -1500, 1500),
                   .mouse_y = player->pitch / 4096 + random_between(&walk->seed, -600, 600)};
    walk->ticks_to_hold = random_between(&walk->seed, 0, 150);
    walk->ticks_still = 0;
}

static int is_held(const Walk *walk, Action action)
{
    return (walk->input.held & action_bit(action)) != 0;
}

/* A walker who pushes and goes nowhere has real walls in every direction near that of the push. */
static void check_not_stuck(const Walk *walk)
{
    const Body *player = viewer_body(walk->playground->viewer);
    int forward = is_held(walk, ACTION_FORWARD) - is_held(walk, ACTION_BACK);
    int leftward = is_held(walk, ACTION_LEFT) - is_held(walk, ACTION_RIGHT);
    require(walk, !player->is_entombed, "entombed");
    if (walk->ticks_still < 3 || player->is_flying || player->is_swimming ||
        (!forward && !leftward))
        return;
    double push = real_of_fixed(player->yaw) * M_PI / 180 + atan2(leftward, forward);
    for (int turn = -2; turn <= 2; turn++) {
        Point aside = point_make(cos(push + turn * M_PI / 6), sin(push + turn * M_PI / 6), 0);
        Point lifted = point_add(walk->position, point_make(0, 0, DEPTH_ALLOWED));
        require(walk, depth_in_walls(walk, playground_body(point_along(lifted, aside, 1))) > 0,
                "stuck");
    }
}

static bool has_teleported(const Walk *walk)
{
    FOR_EACH (trigger, walk->playground->scene.triggers)
        FOR_EACH (action, trigger->actions)
            if (action->kind == TRIGGER_TELEPORT &&
                point_length(point_subtract(action->vector, walk->position)) < 0.01)
                return true;
    return false;
}

static void check_tick(Walk *walk, bool placed)
{
    Playground *playground = walk->playground;
    bool sealed = playground->level.header->sealed;
    Point position = point_of_vector(viewer_body(playground->viewer)->motion.position);
    double moved = point_length(point_subtract(position, walk->position));
    walk->position = position;
    walk->ticks_still = moved == 0 ? walk->ticks_still + 1 : 0;
    walk->distance += moved < 40 ? moved : 0;
    gather(walk);

    Point eye = playground_eye(playground), margin = point_make(1, 1, 1);
    require(walk, depth_in_walls(walk, playground_body(position)) <= DEPTH_ALLOWED,
            "inside a wall");
    require(walk,
            depth_in_walls(walk, (Bounds){point_subtract(eye, margin), point_add(eye, margin)}) ==
                0,
            "the eye is in a wall");
    require(walk, level_cell_at(&playground->level, point_fixed(eye, 16)) != NO_NODE, "outside");
    require(walk, moved < 40 || placed || has_teleported(walk) || !sealed, "moved at a stroke");
    check_not_stuck(walk);
}

/* Jumps to a landmark, so that the walk sees the whole level and often begins partly in a wall. */
static void visit_a_landmark(Walk *walk)
{
    const Point *landmarks = walk->playground->scene.flood_origins;
    Point landmark = landmarks[random_between(&walk->seed, 0, COUNT(landmarks) - 1)];
    viewer_place(walk->playground->viewer,
                 (kl_pose){.position = vector_to_kl(point_fixed(landmark, 16))});
    walk->ticks_to_hold = 0;
}

START_TEST(a_random_walk_is_never_in_a_wall_outside_or_stuck)
{
    const char *path = getenv("KINLAMP_WALK_LEVEL");
    Walk walk = {.playground =
                     playground_from_scene(scene_from_file(path ? path : test_data(LEVELS[_i]))),
                 .seed = _i};
    for (; walk.tick < TICKS; walk.tick++) {
        bool placed = walk.tick % TICKS_A_VISIT == 0;
        if (placed && walk.tick > 0)
            visit_a_landmark(&walk);
        choose_keys(&walk);
        viewer_tick(walk.playground->viewer, &walk.input);
        check_tick(&walk, placed);
    }
    printf("%s: walked %.0f units\n", walk.playground->scene.path, walk.distance);
    ck_assert_double_gt(walk.distance, 50.0 * TICKS / TICKS_A_SECOND);
    arrfree(walk.near);
    playground_free(walk.playground);
}
END_TEST

void add_tests(TCase *tests)
{
    test_data(LEVELS[0]);
    tcase_add_loop_test(tests, a_random_walk_is_never_in_a_wall_outside_or_stuck, 0, 3);
}
