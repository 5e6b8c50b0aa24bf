/* The readout, against the source and the light meter. */
#include <stdlib.h>

#include "app/viewer/console.h"
#include "tests/support/baked.h"
#include "tests/support/library.h"
#include "tests/support/meter.h"
#include "tests/support/ray_caster.h"
#include "tests/support/suite.h"
#include "tests/support/two_rooms.h"

static Baked baked;
static Viewing viewing;
static Viewer *viewer;
static char printed[4096];

static void keep_line(void *context, const char *line)
{
    text_write(context, line);
    text_write(context, "\n");
}

static void play(const char *commands)
{
    Writer writer = text_writer(printed, sizeof printed);
    ConsoleOutput output = {.print = keep_line, .context = &writer};
    ck_assert_msg(console_run(viewer, commands, &output), "%s", output.error);
}

static void begin(void)
{
    MapText map = two_rooms("light=0", "ceiling");
    two_rooms_fill(&map, "func_door", "angle=-1;targetname=gate", -8, 8);
    map_text_entity(&map, "light", "origin=-120 0 64;light=300;targetname=west");
    map_text_entity(&map, "light", "origin=200 90 90;light=200");
    baked = baked_from_text(map.text);
    map_text_free(&map);
    viewer = viewing_open(&viewing, &baked.level);
}

static void finish(void)
{
    viewing_close(&viewing);
    baked_free(&baked);
}

#define assert_printed(part) ck_assert_msg(strstr(printed, part), "'%s' lacks '%s'", printed, part)

/* The sum of the column `now`, or what it says in the line that has `label`. */
static int light_now(const char *label)
{
    int sum = 0;
    const char *line = strstr(printed, "lamp\n");
    while (line && (line = strchr(line, '\n') + 1, *line))
        if (memmem(line, strcspn(line, "\n"), label, strlen(label)))
            sum += (int)strtol(line, NULL, 10);
    return sum;
}

START_TEST(it_names_what_is_in_the_middle_of_the_view)
{
    play("goto 100 20 46 0 90; readout");
    assert_printed("texture ceiling\ncell ");
    assert_printed("\nat 100 20 120\n");
    play("goto 100 20 46 180 0; readout");
    assert_printed("\nat 8 20 46\nmover #1 gate\n");
    play("door gate 100; readout");
    ck_assert_ptr_null(strstr(printed, "mover"));
    play("goto 9000 0 0 0 0; readout");
    ck_assert_str_eq(printed, "no surface\n");
}
END_TEST

START_TEST(it_meets_what_a_ray_meets)
{
    uint64_t state = 2;
    play("door gate 40");
    for (int i = 0; i < 500; i++) {
        Pose pose = {{{FIXED16(random_between(&state, 30, 240)),
                       FIXED16(random_between(&state, -110, 110)), FIXED16(46)}},
                     random_between(&state, 0, FIXED16(360)),
                     random_between(&state, FIXED16(-40), FIXED16(40))};
        viewer_place(viewer, pose_to_kl(pose));
        play("readout");
        Eye eye = eye_from_pose(pose, 90, 2, 2);
        ReferenceHit hit =
            reference_ray_cast(&baked.scene, viewing_view(&viewing, FIXED16_ONE).mover_positions,
                               eye.position, eye_ray(&eye, 1, 1));
        char *numbers = strstr(printed, "\nat ");
        ck_assert_ptr_nonnull(numbers);
        numbers += strlen("\nat ");
        for (int axis = 0; axis < 3; axis++)
            ck_assert_double_eq_tol(strtod(numbers, &numbers), hit.point.axis[axis], 0.6);
    }
}
END_TEST

START_TEST(its_lamps_follow_doors_and_dimmers)
{
    play("goto 40 0 46 0 -90; readout");
    assert_printed("  #1 west\n");
    ck_assert_int_eq(light_now("west"), 0);
    play("door gate 100; readout");
    int open = light_now("west");
    ck_assert_int_gt(open, 30);
    play("lamp west 200; readout");
    ck_assert_int_le(abs(light_now("west") - 2 * open), 1);
}
END_TEST

START_TEST(its_lamps_add_up_to_the_light_there)
{
    Meter meter = meter_open(&baked.level);
    uint64_t state = 1;
    for (int i = 0; i < 50; i++) {
        int x = random_between(&state, 30, 240) * (i % 2 ? 1 : -1);
        int y = random_between(&state, -110, 110);
        viewer_place(viewer, (kl_pose){{FIXED16(x), FIXED16(y), FIXED16(46)}, 0, FIXED16(-90)});
        play("readout");
        Point light = meter_read(&meter, point_make(x, y, 0), point_make(0, 0, 1)).light;
        ck_assert_double_eq_tol(light_now(""), fmax(light.x, fmax(light.y, light.z)), 2.5);
    }
    meter_close(&meter);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, begin, finish);
    tcase_add_test(tests, it_names_what_is_in_the_middle_of_the_view);
    tcase_add_test(tests, it_meets_what_a_ray_meets);
    tcase_add_test(tests, its_lamps_follow_doors_and_dimmers);
    tcase_add_test(tests, its_lamps_add_up_to_the_light_there);
}
