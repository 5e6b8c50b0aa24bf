/* Quake's entities, from the text of a map to what the player meets. */
#include "tests/support/playground.h"
#include "tests/support/suite.h"

static Playground *playground;
static MapText map;

#define assert_eye(x, y, z, tolerance) assert_point(playground_eye(playground), x, y, z, tolerance)
#define assert_open(mover, portion) \
    ck_assert_double_eq_tol(playground_mover_position(playground, mover), portion, 0.011)
#define assert_moved(mover, x, y, z)                                                              \
    assert_point(point_of_vector(viewer_world(playground->viewer)->mover_poses[mover].offset), x, \
                 y, z, 1.1)
#define assert_notice(text) ck_assert_str_eq(playground->viewer->shown.hud.notice, text)
#define play(...) playground_do(playground, __VA_ARGS__)

static void begin(void)
{
    map = playground_hall();
}

static void finish(void)
{
    playground_free(playground);
}

static void enter(void)
{
    playground = playground_from_map(&map);
}

static void add_box(const char *class_name, const char *keys, Bounds box)
{
    map_text_entity(&map, class_name, "%s", keys);
    map_text_box(&map, box.low, box.high, "wall");
}

static void add_point(const char *class_name, const char *keys)
{
    map_text_entity(&map, class_name, "%s", keys);
}

/* A box ahead of the player. As a door with angle -1, it takes a second to rise by 100. */
static const Bounds GATE = {{{300, -64, 0}}, {{316, 64, 108}}};

/* Places to the player's left, and the commands to stand in each for a tick and come back. */
static const Bounds FIRST = {{{-32, 200, 0}}, {{32, 264, 64}}};
static const Bounds SECOND = {{{-32, 400, 0}}, {{32, 464, 64}}};
#define VISIT_FIRST "goto 0 232 46; wait 0.01; goto 0 0 46;"
#define VISIT_SECOND "goto 0 432 46; wait 0.01; goto 0 0 46;"

START_TEST(a_door_that_is_aimed_at_waits_for_that_and_says_so)
{
    add_box("func_door", "angle=-1;targetname=a;message=Not\\nhere", GATE);
    add_box("trigger_once", "target=a", FIRST);
    enter();
    play("hold forward 3; hold use 0.5");
    assert_open(0, 0);
    assert_notice("Not\nhere");
    play(VISIT_FIRST "wait 0.5");
    assert_open(0, 0.5);
    play("wait 10;" VISIT_FIRST "wait 0.5");
    assert_open(0, 0);
}
END_TEST

START_TEST(a_trigger_runs_its_command_but_cannot_quit)
{
    add_box("trigger_once", "command=view wire\nquit", FIRST);
    enter();
    play(VISIT_FIRST);
    ck_assert_int_eq(playground->viewer->shown.mode, KL_VIEW_WIRE);
    ck_assert(!viewer_is_over(playground->viewer));
}
END_TEST

START_TEST(a_door_may_start_open)
{
    add_box("func_door", "angle=-1;targetname=a;spawnflags=1;wait=2", GATE);
    add_box("trigger_once", "target=a", FIRST);
    enter();
    assert_moved(0, 0, 0, 100);
    play(VISIT_FIRST "wait 2");
    assert_moved(0, 0, 0, 0);
    play("wait 2.1");
    assert_moved(0, 0, 0, 100);
}
END_TEST

START_TEST(linked_doors_toggle_together)
{
    add_box("func_door", "angle=-1;targetname=a;spawnflags=32", GATE);
    add_box("func_door", "angle=-1;targetname=a;spawnflags=32",
            bounds_move(GATE, point_make(0, 128, 0)));
    add_box("trigger_multiple", "target=a", FIRST);
    enter();
    for (int i = 1; i < 4; i++) {
        play(VISIT_FIRST "wait 9");
        assert_open(0, i % 2);
        assert_open(1, i % 2);
    }
    play(VISIT_FIRST "wait 0.49;" VISIT_FIRST "wait 0.24");
    assert_open(0, 0.75);
}
END_TEST

START_TEST(a_door_fires_its_target_once_for_each_opening)
{
    add_box("func_door", "angle=-1;target=b", GATE);
    add_box("func_door", "angle=-1;targetname=b;spawnflags=32",
            bounds_move(GATE, point_make(0, 500, 0)));
    enter();
    play("goto 250 0 46; wait 1.5");
    assert_open(1, 1);
}
END_TEST

START_TEST(what_waits_for_combat_yields_to_use)
{
    static const char *const keys[] = {"spawnflags=8",
                                       "spawnflags=16",
                                       "health=5",
                                       "targetname=a",
                                       "targetname=b",
                                       "targetname=c",
                                       "targetname=d;message=Shut",
                                       "targetname=e"};
    map_text_entity(&map, "func_door", "angle=-1;%s", keys[_i]);
    map_text_box(&map, GATE.low, GATE.high, "wall");
    add_point("monster_army", "origin=0 2000 24;target=a");
    add_point("monster_ogre", "origin=0 2000 24;target=count");
    add_point("trigger_counter", "targetname=count;count=9;target=b");
    add_box("func_door", "targetname=a;target=e", SECOND);
    add_point("item_key1", "origin=0 700 24;target=c");
    enter();
    play("hold forward 3");
    assert_open(0, 0);
    play("hold use 0.5");
    assert_open(0, 0.5);
}
END_TEST

START_TEST(what_is_shot_is_used_from_afar_but_not_through_a_wall)
{
    map_text_box(&map, point_make(100, 100, 0), point_make(116, 900, 200), "wall");
    add_box("func_door", "angle=-1;targetname=a", GATE);
    add_box(_i ? "func_button" : "trigger_once", "health=1;target=a",
            (Bounds){{{600, 200, 0}}, {{616, 264, 64}}});
    enter();
    play("goto 0 232 46; hold use 2; goto 590 232 46 90 0; wait 2");
    assert_open(0, 0);
    play("goto 150 232 46 0 0; hold use 2");
    assert_open(0, 1);
}
END_TEST

START_TEST(an_item_is_taken_by_walking_over_its_place)
{
    add_box("func_door", "angle=-1;targetname=a", GATE);
    add_point("weapon_nailgun", "origin=0 232 24;target=a");
    enter();
    play(VISIT_FIRST "wait 0.5");
    assert_open(0, 0.5);
}
END_TEST

/* The button goes in by 60 at 40 a second, and so fires after 1.5 seconds. */
START_TEST(a_button_fires_when_it_is_in_and_then_comes_out)
{
    add_box("func_door", "angle=-1;targetname=a", GATE);
    add_box("func_button", "angle=90;target=a", FIRST);
    enter();
    play("goto 0 183 46; wait 1");
    assert_open(1, 0);
    play(_i ? "goto 0 100 46 90 0; hold use 0.01" : "goto 0 184 46; wait 0.01");
    play("goto 0 0 46; wait 1.49");
    assert_moved(1, 0, 60, 0);
    assert_open(0, 0);
    play("wait 0.5");
    assert_open(0, 0.5);
    play("wait 2.1");
    assert_open(1, 0);
}
END_TEST

/* The door's right is -Y. It is 128 wide that way, and 16 long. It moves at 50 a second. */
START_TEST(a_secret_door_steps_aside_pauses_and_slides)
{
    static const char *const keys[] = {"t_width=25;t_length=100", "spawnflags=2", "spawnflags=4"};
    static const Point steps[] = {{{0, -25, 0}}, {{0, 128, 0}}, {{0, 0, -108}}};
    double length = _i ? 16 : 100;
    Point step = steps[_i];
    add_box("func_door_secret", keys[_i], GATE);
    enter();
    play("goto 284 0 46; wait 1; goto 0 0 46");
    assert_open(0, 0);
    play("hold use %f", point_length(step) / 50 + 0.95);
    assert_moved(0, 0, step.y, step.z);
    play("wait %f", 0.05 + length / 100);
    assert_moved(0, length / 2, step.y, step.z);
    play("wait %f", length / 100 + 4.9);
    assert_moved(0, length, step.y, step.z);
    play("wait %f", 0.1 + length / 50 + 0.9);
    assert_moved(0, 0, step.y, step.z);
    play("wait 3");
    assert_moved(0, 0, 0, 0);
}
END_TEST

static const Bounds LIFT = {{{100, -64, 0}}, {{228, 64, 158}}}; /* it travels for a second */

START_TEST(a_lift_rises_under_the_player_and_sinks_once_left)
{
    add_box("func_plat", "", LIFT);
    enter();
    play("goto 100 0 54; wait 1");
    assert_eye(100, 0, 54, 0.01);
    play("goto 164 0 54; wait 0.5");
    assert_eye(164, 0, 54 + 75, 0.1);
    play("wait 9");
    assert_eye(164, 0, 158 + 46, 0.1);
    play("goto 0 0 46; wait 4.1");
    assert_moved(0, 0, 0, -150);
}
END_TEST

START_TEST(a_lift_that_is_aimed_at_stays_up_until_then)
{
    add_box("func_plat", "targetname=a", LIFT);
    add_box("trigger_once", "target=a", FIRST);
    enter();
    play("goto 164 0 204; wait 1; goto 0 0 46; wait 9");
    assert_moved(0, 0, 0, 0);
    play(VISIT_FIRST "wait 9; goto 164 0 54; wait 0.5");
    assert_eye(164, 0, 54 + 75, 0.1);
}
END_TEST

/* The train comes 100 to a triangle with sides of 300, 400 and 500, and goes round that. */
static void add_railway(const char *keys, const char *wait)
{
    add_box("func_train", keys, (Bounds){{{500, 500, 100}}, {{564, 564, 108}}});
    add_point("path_corner", "origin=0 -600 50;targetname=p;target=q");
    add_point("path_corner", "origin=100 -600 50;targetname=q;target=r");
    map_text_entity(&map, "path_corner", "origin=400 -600 50;targetname=r;target=s;wait=%s", wait);
    add_point("path_corner", "origin=400 -200 50;targetname=s;target=q");
}

START_TEST(a_train_carries_the_player_round_and_round)
{
    add_railway("target=p", "2");
    enter();
    play("goto 32 -568 104; wait 5");
    for (int lap = 0; lap < 3; lap++) {
        assert_eye(432, -568, 104, 0.5);
        play("wait 3");
        assert_eye(432, -368, 104, 2);
        play("wait 4.5");
        assert_eye(282, -368, 104, 2);
        play("wait 6.5");
    }
}
END_TEST

START_TEST(a_train_may_wait_to_be_sent_and_halt_at_a_corner)
{
    add_railway("target=p;targetname=a;speed=200", "-1");
    add_box("trigger_multiple", "target=a", FIRST);
    enter();
    play("wait 1");
    assert_moved(0, 0, 0, 0);
    play(VISIT_FIRST "wait 9");
    assert_moved(0, 400, 0, 0);
    play(VISIT_FIRST "wait 0.99");
    assert_moved(0, 400, 200, 0);
}
END_TEST

/* The player comes out 27 higher than the destination, at 300 a second. */
START_TEST(a_teleporter_turns_and_throws_the_player)
{
    add_box("trigger_teleport", "target=a", FIRST);
    add_point("info_teleport_destination", "origin=500 0 24;angle=270;targetname=a");
    enter();
    play("goto 0 232 46; wait 0.01");
    assert_eye(500, 0, 73, 0);
    ck_assert_int_eq(viewing_view(&playground->viewing, 0).pose.yaw, FIXED16(270));
    play("wait 0.1");
    assert_eye(500, -30, 69, 0.01);
}
END_TEST

START_TEST(a_named_teleporter_works_only_when_fired)
{
    add_box("trigger_teleport", "target=a;targetname=b", FIRST);
    add_box("trigger_once", "target=b;delay=1", SECOND);
    add_point("info_teleport_destination", "origin=500 0 24;targetname=a");
    enter();
    play(VISIT_SECOND "goto 0 232 46; wait 0.9");
    assert_eye(0, 232, 46, 0);
    play("wait 0.5");
    ck_assert_double_gt(playground_eye(playground).x, 500);
    play("goto 0 232 46; wait 0.5");
    assert_eye(0, 232, 46, 0);
}
END_TEST

/* At 600 a second each way, the flight is a parabola, whether or not a key is held. */
START_TEST(a_push_throws_the_player)
{
    add_box("trigger_push", "angles=-45 0 0;speed=84.853;spawnflags=1", FIRST);
    enter();
    play("goto 0 232 46; wait 0.01; %s 1", _i ? "hold forward" : "wait");
    assert_eye(600, 232, 46 + 600 - 400, 0.1);
    play("goto 0 232 46; wait 1");
    assert_eye(0, 232, 46, 0);
}
END_TEST

START_TEST(a_trigger_may_need_the_player_to_face_its_way_and_rests)
{
    add_box("trigger_multiple", "angle=90;wait=2;message=Hello", FIRST);
    enter();
    play("goto 0 232 46 270 0; wait 1");
    assert_notice("");
    play("goto 0 232 46 45 0; wait 0.01");
    assert_notice("Hello");
    viewer_notice(playground->viewer, "");
    play("wait 1.99");
    assert_notice("");
    play("wait 0.01");
    assert_notice("Hello");
}
END_TEST

START_TEST(counters_relays_and_delays_fire_their_targets)
{
    add_box("func_door", "angle=-1;targetname=c;wait=-1", GATE);
    add_box("trigger_secret", "target=a", FIRST);
    add_box("trigger_multiple", "target=a", SECOND);
    add_box("trigger_once", "target=a;spawnflags=512", FIRST);
    add_point("trigger_counter", "targetname=a;count=3;target=b;delay=1;spawnflags=1");
    add_point("trigger_relay", "targetname=b;target=c;delay=2");
    enter();
    play(VISIT_FIRST "wait 1;" VISIT_FIRST VISIT_SECOND "wait 9");
    assert_notice("This is a secret place");
    assert_open(0, 0);
    play(VISIT_SECOND "wait 3.5");
    assert_open(0, 0.5);
}
END_TEST

START_TEST(relays_in_a_ring_do_not_hang)
{
    add_box("func_door", "angle=-1;targetname=a", GATE);
    add_box("trigger_once", "target=a", FIRST);
    for (int i = 0; i < 3; i++)
        add_point("trigger_relay", "targetname=a;target=a");
    enter();
    play(VISIT_FIRST "wait 2");
    assert_open(0, 1);
}
END_TEST

START_TEST(what_is_killed_is_not_seen_felt_or_set_off)
{
    add_box(_i ? "func_door" : "func_wall", "targetname=a", GATE);
    add_box("trigger_once", "killtarget=a", FIRST);
    add_box("trigger_once", "targetname=a;message=Alive", SECOND);
    enter();
    play("hold forward 3");
    assert_eye(284, 0, 46, 0);
    ck_assert(!viewing_view(&playground->viewing, 0).removed[0]);
    play(VISIT_FIRST VISIT_SECOND "door all 0; hold forward 2; wait 1");
    assert_eye(400, 0, 46, 0.1);
    ck_assert(viewing_view(&playground->viewing, 0).removed[0]);
    assert_notice("");
}
END_TEST

START_TEST(a_wall_that_a_monster_would_kill_yields_to_use)
{
    add_box("func_wall", "targetname=a", GATE);
    add_point("monster_army", "origin=0 2000 24;killtarget=a");
    enter();
    play("hold forward 3; hold use 0.01");
    ck_assert(viewing_view(&playground->viewing, 0).removed[0]);
}
END_TEST

START_TEST(a_monster_falls_when_its_place_is_seen)
{
    map_text_box(&map, point_make(-200, 100, 0), point_make(200, 116, 512), "wall");
    map_text_box(&map, point_make(-200, 300, 0), point_make(200, 316, 512), "clip");
    add_box("func_door", "angle=-1;targetname=a;wait=-1", GATE);
    add_point("monster_ogre", "origin=0 500 24;target=a");
    enter();
    play("wait 3");
    assert_open(0, 0);
    play("goto 0 200 46; wait 3");
    assert_open(0, 1);
}
END_TEST

START_TEST(a_monster_that_is_woken_or_brought_in_falls_only_after_that)
{
    add_box("func_door", "angle=-1;targetname=a;wait=-1", GATE);
    add_box("trigger_once", "target=b", FIRST);
    add_box("trigger_teleport", "targetname=b;target=c", (Bounds){{{0, 2000, 0}}, {{64, 2064, 8}}});
    add_point("info_teleport_destination", "targetname=c;origin=0 -500 0");
    add_point(_i ? "monster_boss" : "monster_dog",
              _i ? "origin=0 -500 24;target=a;targetname=b" : "origin=32 2032 40;target=a");
    enter();
    play("wait 3");
    assert_open(0, 0);
    play(VISIT_FIRST "wait 3");
    assert_open(0, 1);
}
END_TEST

START_TEST(an_item_lies_on_the_floor_below_its_place)
{
    map_text_box(&map, point_make(-64, 400, 100), point_make(64, 464, 116), "wall");
    add_box("func_door", "angle=-1;targetname=a", GATE);
    add_point("item_key2", _i ? "origin=0 432 200;target=a" : "origin=0 232 200;target=a");
    enter();
    play(VISIT_FIRST VISIT_SECOND "wait 2");
    assert_open(0, !_i);
}
END_TEST

START_TEST(a_door_that_waits_for_something_unknown_yields_to_use)
{
    static const char *const SOURCES[] = {"trigger_timer", "info_notnull", "trigger_relay",
                                          "trigger_counter", "func_counter"};
    add_box("func_door", "angle=-1;targetname=a", GATE);
    add_point(SOURCES[_i], "target=a;targetname=unheard");
    enter();
    play("hold forward 3");
    assert_open(0, 0);
    play("hold use 0.5");
    assert_open(0, 0.5);
}
END_TEST

START_TEST(a_brush_of_an_unknown_class_goes_when_it_is_used)
{
    add_box(_i ? "func_wall" : "func_breakable", "target=a", GATE);
    add_box("func_door", "angle=-1;targetname=a", SECOND);
    enter();
    play("hold forward 3; hold use 2");
    ck_assert_int_eq(viewing_view(&playground->viewing, 0).removed[0], !_i);
    assert_open(1, !_i);
}
END_TEST

START_TEST(a_shot_passes_through_clip_brushes)
{
    map_text_box(&map, point_make(100, -200, 0), point_make(116, 200, 200), "clip");
    add_box(_i ? "func_button" : "trigger_once", "health=1;command=view flat;speed=900", GATE);
    enter();
    play("hold use 1");
    ck_assert_int_eq(playground->viewer->shown.mode, KL_VIEW_FLAT);
}
END_TEST

START_TEST(a_zone_for_the_whole_game_or_facing_upward_is_set_off)
{
    add_box("func_door", "angle=-1;targetname=a", GATE);
    add_box(_i ? "trigger_once" : "trigger_onlyregistered", "target=a;angle=-1", FIRST);
    enter();
    play(VISIT_FIRST "wait 0.5");
    assert_open(0, 0.5);
}
END_TEST

START_TEST(a_wind_that_a_monster_would_still_yields_to_use)
{
    add_box("trigger_push", "angle=180;speed=50;targetname=a", GATE);
    add_point("monster_army", "origin=0 2000 24;killtarget=a");
    enter();
    play("goto 200 0 46; hold use 0.1; hold forward 2");
    ck_assert_double_gt(playground_eye(playground).x, 500);
}
END_TEST

START_TEST(the_teleporter_into_the_last_monster_is_an_exit)
{
    add_box("trigger_teleport", "target=a", FIRST);
    add_point("misc_teleporttrain", "targetname=a;origin=0 -500 99");
    enter();
    playground_offer_level(playground, "start");
    play(VISIT_FIRST);
    ck_assert_int_eq(viewer_next_level(playground->viewer), 0);
}
END_TEST

START_TEST(a_deadly_place_leads_back_to_the_start)
{
    add_box("trigger_hurt", "dmg=1000", FIRST);
    add_box("trigger_hurt", "dmg=5", SECOND);
    add_box("trigger_hurt", "dmg=1000;targetname=a", SECOND);
    enter();
    play("goto 0 432 46; wait 1");
    assert_eye(0, 432, 46, 0);
    play("goto 0 232 46; wait 1");
    assert_eye(0, 0, 46, 0);
}
END_TEST

START_TEST(an_exit_leads_on_if_the_level_is_at_hand)
{
    add_box("trigger_changelevel", "map=far", FIRST);
    add_box("trigger_changelevel", "map=near", SECOND);
    enter();
    playground_offer_level(playground, "near");
    play(VISIT_FIRST);
    assert_notice("This is the exit, but the next level is not at hand: far");
    ck_assert(!viewer_is_over(playground->viewer));
    play("goto 0 432 46; wait 0.01");
    ck_assert_int_eq(viewer_next_level(playground->viewer), 0);
}
END_TEST

/* A jump leaves the ground at 270 a second, and so tops out at 270 * 270 / (2 * gravity). */
START_TEST(gravity_is_the_worlds_until_a_command_sets_it)
{
    map_text_free(&map);
    map_text_entity(&map, "worldspawn", "gravity=100");
    map_text_room(&map, point_make(-64, -64, 0), point_make(64, 64, 512), "wall");
    enter();
    play("hold jump 0.1; wait 2.6");
    assert_eye(0, 0, 46 + 364.5, 1);
    play("wait 3; gravity 1350; hold jump 0.2");
    assert_eye(0, 0, 46 + 27, 0.1);
}
END_TEST

START_TEST(a_ladder_is_climbed_held_on_to_and_gone_down)
{
    map_text_box(&map, point_make(100, -64, 0), point_make(900, 64, 300), "wall");
    add_box(_i ? "func_ladder" : "trigger_ladder", "", (Bounds){{{96, -16, 0}}, {{100, 16, 300}}});
    enter();
    play("hold forward 4; wait 1");
    ck_assert_double_eq_tol(playground_eye(playground).z, 300 + 46, 0.01);
    play("goto 84 0 200; wait 0.01; wait 2");
    assert_eye(84, 0, 200, 1);
    play("goto 84 0 200 0 -60; hold forward 2");
    assert_eye(84, 0, 46, 0.01);
    play("goto 84 40 46 0 0; hold forward 2");
    assert_eye(84, 40, 46, 0.01);
}
END_TEST

START_TEST(further_targets_are_fired_and_killed)
{
    add_box("func_door", "angle=-1;targetname=a", GATE);
    add_box("func_wall", "targetname=b", SECOND);
    map_text_entity(&map, "trigger_once", "target%d=a;killtarget2=b", _i);
    map_text_box(&map, FIRST.low, FIRST.high, "wall");
    enter();
    play("hold forward 3");
    assert_open(0, 0);
    play(VISIT_FIRST "wait 0.5");
    assert_open(0, 0.5);
    ck_assert(viewer_world(playground->viewer)->block.movers[1].is_removed);
}
END_TEST

START_TEST(a_wall_that_is_fired_swaps_its_textures_and_stays_solid)
{
    add_box("func_wall", "targetname=a", GATE);
    add_box("trigger_multiple", "target=a", FIRST);
    enter();
    ck_assert(playground->level.movers[0].alternates);
    for (int i = 1; i < 4; i++) {
        play(VISIT_FIRST "hold forward 3");
        assert_open(0, i % 2);
        assert_eye(284, 0, 46, 0.01);
    }
}
END_TEST

START_TEST(a_faint_wall_is_a_pane_that_breaks_only_if_it_is_meant_to)
{
    add_box(_i ? "func_breakable" : "func_wall", "alpha=0.25", GATE);
    enter();
    ck_assert_int_eq(playground->level.movers[0].kind, MOVER_GLASS);
    assert_open(0, 0.75);
    play("hold forward 3; hold use 0.1");
    ck_assert_int_eq(viewer_world(playground->viewer)->block.movers[0].is_removed, _i);
}
END_TEST

START_TEST(what_is_not_solid_in_other_games_is_walked_through)
{
    add_box(_i ? "func_water" : "func_illusionary_visblocker", "", GATE);
    enter();
    play("hold forward 3");
    ck_assert_double_gt(playground_eye(playground).x, 400);
}
END_TEST

START_TEST(an_exit_with_no_brushes_is_taken_when_fired)
{
    add_box("trigger_once", "target=a", FIRST);
    add_point(_i ? "target_changelevel" : "trigger_changelevel", "targetname=a;map=near");
    enter();
    playground_offer_level(playground, "near");
    play("goto 0 232 46; wait 0.01");
    ck_assert_int_eq(viewer_next_level(playground->viewer), 0);
}
END_TEST

START_TEST(a_named_teleporter_that_nothing_fires_yields_to_use)
{
    add_box("trigger_teleport", "targetname=a;target=b", FIRST);
    add_point("info_teleport_destination", "targetname=b;origin=500 0 24");
    enter();
    play("goto 0 232 46; wait 1");
    assert_eye(0, 232, 46, 0.01);
    play("hold use 0.1");
    ck_assert_double_gt(playground_eye(playground).x, 500);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, begin, finish);
    tcase_add_test(tests, a_door_that_is_aimed_at_waits_for_that_and_says_so);
    tcase_add_test(tests, a_trigger_runs_its_command_but_cannot_quit);
    tcase_add_test(tests, a_door_may_start_open);
    tcase_add_test(tests, linked_doors_toggle_together);
    tcase_add_test(tests, a_door_fires_its_target_once_for_each_opening);
    tcase_add_loop_test(tests, what_waits_for_combat_yields_to_use, 0, 8);
    tcase_add_loop_test(tests, what_is_shot_is_used_from_afar_but_not_through_a_wall, 0, 2);
    tcase_add_test(tests, an_item_is_taken_by_walking_over_its_place);
    tcase_add_loop_test(tests, a_button_fires_when_it_is_in_and_then_comes_out, 0, 2);
    tcase_add_loop_test(tests, a_secret_door_steps_aside_pauses_and_slides, 0, 3);
    tcase_add_test(tests, a_lift_rises_under_the_player_and_sinks_once_left);
    tcase_add_test(tests, a_lift_that_is_aimed_at_stays_up_until_then);
    tcase_add_test(tests, a_train_carries_the_player_round_and_round);
    tcase_add_test(tests, a_train_may_wait_to_be_sent_and_halt_at_a_corner);
    tcase_add_test(tests, a_teleporter_turns_and_throws_the_player);
    tcase_add_test(tests, a_named_teleporter_works_only_when_fired);
    tcase_add_loop_test(tests, a_push_throws_the_player, 0, 2);
    tcase_add_test(tests, a_trigger_may_need_the_player_to_face_its_way_and_rests);
    tcase_add_test(tests, counters_relays_and_delays_fire_their_targets);
    tcase_add_test(tests, relays_in_a_ring_do_not_hang);
    tcase_add_loop_test(tests, what_is_killed_is_not_seen_felt_or_set_off, 0, 2);
    tcase_add_test(tests, a_wall_that_a_monster_would_kill_yields_to_use);
    tcase_add_test(tests, a_monster_falls_when_its_place_is_seen);
    tcase_add_loop_test(tests, a_monster_that_is_woken_or_brought_in_falls_only_after_that, 0, 2);
    tcase_add_loop_test(tests, an_item_lies_on_the_floor_below_its_place, 0, 2);
    tcase_add_loop_test(tests, a_door_that_waits_for_something_unknown_yields_to_use, 0, 5);
    tcase_add_loop_test(tests, a_brush_of_an_unknown_class_goes_when_it_is_used, 0, 2);
    tcase_add_loop_test(tests, a_shot_passes_through_clip_brushes, 0, 2);
    tcase_add_loop_test(tests, a_zone_for_the_whole_game_or_facing_upward_is_set_off, 0, 2);
    tcase_add_test(tests, a_wind_that_a_monster_would_still_yields_to_use);
    tcase_add_test(tests, the_teleporter_into_the_last_monster_is_an_exit);
    tcase_add_test(tests, a_deadly_place_leads_back_to_the_start);
    tcase_add_test(tests, an_exit_leads_on_if_the_level_is_at_hand);
    tcase_add_test(tests, gravity_is_the_worlds_until_a_command_sets_it);
    tcase_add_loop_test(tests, a_ladder_is_climbed_held_on_to_and_gone_down, 0, 2);
    tcase_add_loop_test(tests, further_targets_are_fired_and_killed, 2, 5);
    tcase_add_test(tests, a_wall_that_is_fired_swaps_its_textures_and_stays_solid);
    tcase_add_loop_test(tests, a_faint_wall_is_a_pane_that_breaks_only_if_it_is_meant_to, 0, 2);
    tcase_add_loop_test(tests, what_is_not_solid_in_other_games_is_walked_through, 0, 2);
    tcase_add_loop_test(tests, an_exit_with_no_brushes_is_taken_when_fired, 0, 2);
    tcase_add_test(tests, a_named_teleporter_that_nothing_fires_yields_to_use);
}
