/* Seeded sequences of calls with wrong arguments, stale ids and too little memory. The sanitizer
 * build shows that none does harm. This shows that each refusal has a message and changes nothing.
 */
#include "tests/app/library/workshop_fixture.h"

enum { ID_COUNT = 8, PATH_LENGTH = 9, SIDE = 300 };

static uint64_t seed;
static kl_body ids[ID_COUNT]; /* some are live, and some stale */

static bool one_in(int count)
{
    return random_between(&seed, 1, count) == 1;
}

/* Mostly from `low` to `high`, and otherwise an edge of some range, or anything. */
static int32_t number(int32_t low, int32_t high)
{
    const int32_t edges[] = {INT32_MIN,
                             -INT32_MAX,
                             INT32_MAX,
                             -1,
                             0,
                             1,
                             low - 1,
                             low,
                             high,
                             high + 1,
                             KL_FIXED(KL_EXTENT),
                             KL_FIXED(-KL_EXTENT),
                             KL_UNIT};
    return !one_in(8)  ? random_between(&seed, low, high)
           : one_in(3) ? (int32_t)random_next(&seed)
                       : edges[random_next(&seed) % (sizeof edges / sizeof *edges)];
}

static kl_fixed fixed(int32_t low, int32_t high)
{
    return number(KL_FIXED(low), KL_FIXED(high));
}

static kl_vector point(void)
{
    return (kl_vector){fixed(-280, 280), fixed(-140, 140), fixed(0, 128)};
}

static kl_pose pose(void)
{
    return (kl_pose){point(), fixed(-360, 360), fixed(-90, 90)};
}

static kl_shape shape(void)
{
    const int32_t most = one_in(4) ? 128 : 24;
    return (kl_shape){
        {fixed(1, most), fixed(1, most), fixed(1, most)}, fixed(-1, 1), fixed(0, most)};
}

static kl_body id(void)
{
    return one_in(12) ? (kl_body)number(0, 1 << 18) : ids[random_next(&seed) % ID_COUNT];
}

static const char *text(void)
{
    static const char *const TEXTS[] = {NULL,
                                        "",
                                        "west",
                                        "gate",
                                        "classname",
                                        "origin",
                                        "light",
                                        "\xFF\n\t",
                                        "lamp all 800 100 0 0",
                                        "door all 100 0.01",
                                        "sun 48:59 0.01",
                                        "day 0.001",
                                        "gravity 8000",
                                        "fog 16",
                                        "horizon 32000",
                                        "horizon 1",
                                        "filter rain 100",
                                        "gravity 0",
                                        "horizon -5",
                                        "lamp #99 1",
                                        "quit"};
    return TEXTS[random_next(&seed) % (sizeof TEXTS / sizeof *TEXTS)];
}

#define PERHAPS(pointer) (one_in(16) ? NULL : (pointer))

static kl_status call_on_body(kl_world *world)
{
    const kl_pose eye = pose();
    const kl_shape box = shape();
    const kl_move move = {number(0, 2 * KL_MOVE_USE - 1), fixed(0, 2000), fixed(-360, 360),
                          fixed(-360, 360)};
    kl_body made;
    switch (random_between(&seed, 0, 11)) {
    case 0:
        made = kl_body_create(world,
                              PERHAPS(&((kl_body_def){PERHAPS(&eye), one_in(2) ? &box : NULL})));
        if (made)
            ids[random_next(&seed) % ID_COUNT] = made;
        return made ? KL_OK : KL_ERROR_ARGUMENT;
    case 1:
        return kl_body_destroy(world, one_in(4) ? id() : 0);
    case 2:
        return kl_body_place(world, id(), eye);
    case 3:
        return kl_body_push(
            world, id(), (kl_vector){fixed(-4000, 4000), fixed(-4000, 4000), fixed(-4000, 4000)});
    case 4:
        return kl_body_set(world, id(), number(0, 3), one_in(2));
    case 5:
        kl_body_eye(world, id(), fixed(0, 1));
        return kl_body_get(world, id(), PERHAPS(&(kl_body_state){0}));
    case 6:
        return kl_body_head_for(world, id(),
                                PERHAPS(&((kl_goal){eye, fixed(10, 1000), one_in(2)})));
    case 7:
        return kl_body_steer(world, id(), PERHAPS(&(kl_progress){0}));
    default:
        return kl_body_move(world, id(), PERHAPS(&move));
    }
}

static kl_status call_on_world(kl_world *world)
{
    switch (random_between(&seed, 0, 11)) {
    case 0:
        return kl_lamp_get(world, kl_lamp_find(world, number(-1, 2), text()),
                           PERHAPS(&(kl_lamp_state){0}));
    case 1:
        return kl_lamp_set(world, number(0, 2), fixed(0, 8));
    case 2:
        return kl_lamp_set_colour(world, number(0, 2), random_next(&seed));
    case 3:
        return kl_mover_get(world, kl_mover_find(world, number(-1, 1), text()),
                            PERHAPS(&(kl_mover_state){0}));
    case 4:
        return kl_mover_set(world, number(0, 1), fixed(0, 1), fixed(0, 2));
    case 5:
        return kl_mover_open(world, number(0, 1));
    case 6:
        return kl_sun_set(world, number(0, 24 * KL_HOUR));
    case 7:
        return kl_world_command(world, text());
    default:
        while (kl_world_next_event(world, PERHAPS(&(kl_event){0})))
            continue;
        return kl_world_step(world);
    }
}

static kl_status call_trace(kl_world *world)
{
    const kl_shape box = shape();
    kl_vector path[PATH_LENGTH] = {point()};
    int32_t count = int_min(number(0, PATH_LENGTH), PATH_LENGTH - 1);
    kl_hit hit;
    kl_cell_at(world, point());
    kl_is_in_liquid(world, point());
    switch (random_between(&seed, 0, 3)) {
    case 0:
        return kl_trace_ray(world, point(), point(), number(0, 7), PERHAPS(&hit));
    case 1:
        return kl_trace_box(world, PERHAPS(&box), point(), point(), PERHAPS(&hit));
    case 2:
        return kl_trace_ground(world, PERHAPS(&box), point(), fixed(0, 1024), PERHAPS(&hit));
    default:
        return kl_trace_walk(world, PERHAPS(&box),
                             (kl_vector){fixed(-64, 64), fixed(-64, 64), number(0, 0)},
                             fixed(0, 1024), PERHAPS(path), PERHAPS(&count));
    }
}

static kl_view wild_view(kl_world *world)
{
    kl_view view = kl_world_view(world, kl_pose_blend(pose(), pose(), fixed(0, 1)), fixed(0, 1));
    view.fov = fixed(10, 160);
    view.blend = fixed(0, 1);
    view.milliseconds = random_next(&seed);
    view.mode = one_in(2) ? KL_VIEW_LIT : (kl_view_mode)number(0, KL_VIEW_NORMALS);
    view.brightness = number(-8, 8);
    view.hidden = one_in(4) ? random_next(&seed) : 0;
    if (one_in(2))
        view.air = (kl_air){fixed(0, 1), fixed(0, 900), random_next(&seed),
                            fixed(0, 1), fixed(0, 1),   fixed(0, 1)};
    for (int i = 0; i < KL_FLARE_LIMIT; i++)
        view.flares[i] = (kl_flare){point(), fixed(0, 1), one_in(3)};
    view.flare_count = number(0, 3);
    view.light_count = number(0, 0);
    for (int i = one_in(10) ? 40 : random_between(&seed, 0, 2); i > 0; i--)
        kl_view_add_light(
            PERHAPS(&view),
            (kl_light){point(),
                       one_in(4) ? point() : kl_direction(fixed(0, 360), fixed(-90, 90)),
                       fixed(0, 2048),
                       {(int16_t)number(0, 500), (int16_t)number(0, 500), (int16_t)number(0, 500)},
                       one_in(3)});
    return view;
}

static kl_status call_on_renderer(kl_world *world, kl_renderer *renderer)
{
    static uint32_t pixels[SIDE * (SIDE + 1)];
    const int32_t x = number(-50, SIDE), y = number(-50, SIDE), scale = number(1, 64);
    switch (random_between(&seed, 0, 5)) {
    case 0:
        return kl_overlay_text(renderer, x, y, scale, random_next(&seed), text());
    case 1:
        return kl_overlay_box(renderer, x, y, number(0, SIDE), number(0, SIDE), random_next(&seed));
    case 2:
        return kl_overlay_picture(
            renderer, x, y, scale,
            PERHAPS(&((kl_picture){PERHAPS(pixels), int_min(number(0, 9), SIDE),
                                   int_min(number(0, 9), SIDE)})));
    case 3: {
        const kl_view view = wild_view(world);
        return kl_inspect(world, PERHAPS(&view), PERHAPS(&(kl_inspection){0}));
    }
    default: {
        const kl_view view = wild_view(world);
        const kl_target target = {PERHAPS((uint8_t *)pixels + one_in(8)),
                                  one_in(20) ? SIZE_MAX - 3
                                             : (size_t)random_between(&seed, 0, SIDE) *
                                                   (one_in(8) ? 1 : 4),
                                  (kl_format)number(0, 1)};
        return kl_draw(renderer, PERHAPS(&view), PERHAPS(&target));
    }
    }
}

static void call_on_level(const kl_level *level)
{
    const int32_t entity = kl_entity_find(level, number(-1, 9), text(), text());
    kl_entity_key(level, number(0, 9), number(0, 3));
    kl_entity_number(level, entity, text(), PERHAPS(&(kl_fixed){0}));
    kl_entity_vector(level, number(0, 9), text(), PERHAPS(&(kl_vector){0}));
    kl_level_tour_stop(level, number(0, 1), PERHAPS(&(kl_tour_stop){0}));
    kl_level_warning(level, text());
    kl_level_describe(level);
    kl_action_name(number(0, KL_ACTION_COUNT));
    const kl_input input = {random_next(&seed), random_next(&seed), number(-9, 9), number(-9, 9),
                            ""};
    ck_assert_int_le(abs(kl_move_from_input(PERHAPS(&input)).turn), KL_FIXED(360));
}

START_TEST(a_wrong_call_is_refused_with_a_message_and_changes_nothing)
{
    seed = _i;
    const kl_renderer_def def = {.width = 37,
                                 .height = _i % 2 ? 29 : 261,
                                 .cpu = _i % 4 < 2 ? KL_CPU_BEST : KL_CPU_SCALAR,
                                 .overlay_size = 200};
    kl_renderer *renderer = kl_renderer_create(shop.world, &def, NULL);
    const size_t size = kl_world_save_size(shop.world);
    uint8_t *before = malloc(size), *after = malloc(size);
    int refusals = 0;
    for (int call = 0; call < 12000; call++) {
        kl_world *world = PERHAPS(shop.world);
        const int kind = random_between(&seed, 0, 19);
        kl_world_save(shop.world, before, size);
        shop.world->error.message[0] = '\0';
        call_on_level(PERHAPS(shop.level));
        const kl_status status = kind < 10   ? call_on_body(world)
                                 : kind < 16 ? call_on_world(world)
                                 : kind < 19 ? call_trace(world)
                                             : call_on_renderer(world, world ? renderer : NULL);
        if (!world && status == KL_OK)
            ck_abort_msg("call %d succeeded with no world", call);
        if (status == KL_OK)
            continue;
        refusals++;
        kl_world_save(shop.world, after, size);
        if (!*kl_world_error(world) || memcmp(before, after, size) != 0)
            ck_abort_msg("call %d was refused badly: '%s'", call, kl_world_error(world));
    }
    ck_assert_msg(refusals > 2000 && refusals < 9000, "%d refusals", refusals);
    kl_renderer_destroy(renderer);
    free(before);
    free(after);
}
END_TEST

START_TEST(a_damaged_level_or_saved_world_is_refused)
{
    seed = 7;
    const size_t sizes[] = {shop.baked.file.size, kl_world_save_size(shop.world)}, size = sizes[_i];
    uint8_t *whole = malloc(size);
    if (_i)
        kl_world_save(shop.world, whole, size);
    else
        memcpy(whole, shop.baked.file.bytes, size);
    for (int round = 0; round < 200; round++) {
        const size_t kept = round % 2 ? size : random_next(&seed) % size;
        uint8_t *bytes = memcpy(malloc(kept), whole, kept);
        if (round % 2)
            bytes[one_in(2) ? 8 + random_next(&seed) % 60 : random_next(&seed) % size] ^=
                1 << round % 8;
        kl_error error;
        if (_i)
            error.status = kl_world_restore(shop.world, bytes, kept, KL_RESTORE_ALL);
        else
            ck_assert_ptr_null(kl_level_open(bytes, kept, &heap_allocator, &error));
        ck_assert_int_eq(error.status, KL_ERROR_DATA);
        free(bytes);
    }
    free(whole);
}
END_TEST

/* Hands out a fixed block, at odd addresses, and takes nothing back. */
typedef struct Budget {
    uint8_t *next;
    size_t left;
} Budget;

static void *take_from_budget(void *context, size_t size)
{
    Budget *budget = context;
    if (size > budget->left)
        return NULL;
    budget->left -= size;
    return (budget->next += size) - size;
}

static void try_budgets(void)
{
    const kl_world_def world_def = {number(0, 4096)};
    const kl_renderer_def def = {number(2, 99), number(2, 300),
                                 .cache_limit = (size_t)number(0, 99999)};
    const size_t world_size = kl_world_size(shop.level, &world_def),
                 renderer_size = kl_renderer_size(shop.level, &def);
    const size_t level_size = shop.level->allocation.size,
                 all = level_size + world_size + renderer_size;
    const size_t budgets[] = {level_size - 1, level_size + world_size - 1, all - 1, all};
    for (int stage = 0; stage < 4; stage++) {
        uint8_t *block = calloc(1, budgets[stage] + 1);
        Budget budget = {block + 1, budgets[stage]};
        kl_error error;
        kl_level *level = kl_level_open(shop.baked.file.bytes, shop.baked.file.size,
                                        &(kl_allocator){take_from_budget, NULL, &budget}, &error);
        kl_world *world = level ? kl_world_create(level, &world_def, &error) : NULL;
        kl_renderer *renderer = world ? kl_renderer_create(world, &def, &error) : NULL;
        if (world_size && renderer_size)
            ck_assert_int_eq(error.status, stage < 3 ? KL_ERROR_MEMORY : KL_OK);
        ck_assert(renderer ? !*error.message : *error.message && error.status != KL_OK);
        const kl_view view = kl_world_view(world, kl_level_describe(level).start, 0);
        ck_assert_int_eq(kl_draw(renderer, &view, NULL), renderer ? KL_OK : KL_ERROR_ARGUMENT);
        kl_renderer_destroy(renderer);
        kl_world_destroy(world);
        kl_level_destroy(level);
        free(block);
    }
}

START_TEST(too_little_memory_is_an_error_and_just_enough_will_do)
{
    seed = 1;
    for (int round = 0; round < 24; round++)
        try_budgets();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_shop, close_shop);
    tcase_add_loop_test(tests, a_wrong_call_is_refused_with_a_message_and_changes_nothing, 0, 8);
    tcase_add_loop_test(tests, a_damaged_level_or_saved_world_is_refused, 0, 2);
    tcase_add_test(tests, too_little_memory_is_an_error_and_just_enough_will_do);
}
