/* What a Quake level's entities and brushes lose is warned of, and nothing else is. */
#include <stdio.h>

#include "tests/support/imported.h"
#include "tests/support/map_text.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static const Point LOW = {{0, 0, 0}}, HIGH = {{64, 16, 128}};

typedef struct Case {
    const char *class_name, *keys;
    bool has_box;
    const char *warning; /* the only one, after the file's name */
} Case;

/* An entity that is added to it begins on line 26, and has its first key on line 28. */
static MapText plain_map(void)
{
    MapText map = {0};
    map_text_entity(&map, "info_player_start", "origin=-100 20 24");
    map_text_entity(&map, "light", "targetname=lamp;origin=0 0 200;light=200");
    map_text_entity(&map, "func_group", "_tb_name=Floor;_tb_id=1;_tb_type=_tb_layer");
    map_text_add(&map, "\n");
    map_text_entity(&map, "path_corner", "targetname=stop;origin=9 9 9;_comment=A;note=B;angle=9");
    return map;
}

static Imported finish(MapText *map, const char *world_keys)
{
    map_text_entity(map, "worldspawn", "%s", world_keys);
    map_text_add(map, "\"wad\" \"test.wad\"\n");
    map_text_box(map, point_make(-256, -256, -16), point_make(256, 256, 0), "wall");
    Imported imported = imported_from_text(map->text);
    map_text_free(map);
    ck_assert_msg(imported.succeeded, "%s", imported.report.error);
    return imported;
}

static Imported with_entity(const char *class_name, const char *keys, bool has_box)
{
    MapText map = plain_map();
    if (strcmp(class_name, "worldspawn") == 0)
        return finish(&map, keys);
    map_text_entity(&map, class_name, "%s", keys);
    if (has_box)
        map_text_box(&map, LOW, HIGH, "wall");
    return finish(&map, "");
}

static void assert_only(Imported imported, const char *warning)
{
    ck_assert_msg(imported.warning_count == 1, "wanted '%s', but had '%s'", warning,
                  imported.warning);
    assert_has(imported.warning, warning);
    scene_free(&imported.scene);
}

static const Case WARNED[] = {
    {"light", "light=3OO", false, ":28: \"light\" \"3OO\" is not a number, and is read as 3"},
    {"light", "light=bright", false, ":28: \"light\" \"bright\" is not a number, and is ignored"},
    {"light", "light=inf", false, "\"inf\" is not a number, and is ignored"},
    {"light", "wait=0,5", false,
     "is not one number, and is read as 0; write a fraction with a point"},
    {"light", "_color=1, 0.5, 0.25", false, ":28: the commas in \"_color\" are read as spaces"},
    {"light", "_color=0,5 0,5 1", false, "is not three numbers, and is ignored; write a fraction"},
    {"light", "origin=1 2", false, "\"1 2\" is not three numbers, and is ignored"},
    {"light", "origin=1 2 3 4 5 6", false, "is not three numbers, and is read as 1 2 3"},
    {"light", "_color=300 0 0", false, "\"_color\" of light is not from 0 to 255, so 255 is used"},
    {"light", "origin=1 1 1;_colour=1 0 0", false, ":29: the key \"_colour\" of light is ignored"},
    {"light", "light=1;light=2", false, ":28: the key \"light\" of light is overridden by a later"},
    {"light", "light=1;_light=2", false,
     ":28: the key \"light\" of light is overridden by its \"_light\""},
    {"light", "delay=7", false, "is not a whole number from 0 to 5, so 0 is used"},
    {"light", "style=20", false, "is not one of Quake's styles"},
    {"light", "style=1.5", false, ":28: the key \"style\" of light is not a whole number, so 1 is"},
    {"light", "flare=0.5", false, "\"flare\" of light is not a whole number, so 0 is used"},
    {"worldspawn", "_bounce=0.5", false, "is not a whole number, so 0 is used"},
    {"trigger_counter", "count=2.5", false, "is not a whole number, so 2 is used"},
    {"func_door", "spawnflags=1.5", true, "is not a whole number, so 1 is used"},
    {"func_wall", "origin=1 2 3", true, ":28: the key \"origin\" of func_wall is ignored"},
    {"trigger_once", "origin=0 0 8", true, ":28: the key \"origin\" of trigger_once is ignored"},
    {"trigger_push", "speed=201", true,
     ":28: the key \"speed\" of trigger_push gives a push that is cut to the limit of 2000"},
    {"light", "_anglescale=2", false, "is not from 0 to 1, so it is ignored"},
    {"light", "_surface=wal", false, "names wal, which no visible side has"},
    {"light", "target=nowhere", false, ":28: the target \"nowhere\" of light is no entity's"},
    {"light_environment", "pitch=-60", false,
     ":26: the class light_environment is not supported, so it is a plain lamp"},
    {"light_moving", "", false, "has no target, so it stands still"},
    {"light_moving", "target=stop;delay=2", false,
     ":29: the key \"delay\" of light_moving is ignored"},
    {"light_moving", "target=stop;wait=0.1", false, "reach is cut to the limit of 2048"},
    {"light_moving", "target=stop;light=1100", false, "brightness is cut to the limit of 1024"},
    {"worldspawn", "_sun_angle=60 -35 0", false,
     ":28: the key \"_sun_angle\" of worldspawn is ignored"},
    {"worldspawn", "sky=dusk_", false, "the key \"sky\" of worldspawn is ignored"},
    {"worldspawn", "_gamma=1.5", false, "the key \"_gamma\" of worldspawn is ignored"},
    {"worldspawn", "_bounce=8", false, "is not from 0 to 4, so 4 is used"},
    {"worldspawn", "gravity=1", false, "is not from 10 to 8000, so 10 is used"},
    {"worldspawn", "fog=0.1 200 0 0", false, "\"fog\" of worldspawn is not from 0 to 1"},
    {"worldspawn", "fog=0.1 1", false, "is not four numbers, and is read as 0.1"},
    {"info_player_start", "", false, ":26: only the first info_player_start is used"},
    {"info_tour", "speed=5000", false, "is not from 10 to 1000, so 1000 is used"},
    {"func_door", "alpha=0.5", true, "the key \"alpha\" of func_door is ignored"},
    {"func_door", "spawnflags=2113", true, ":28: the spawnflag 64 of func_door is ignored"},
    {"func_door", "speed=0.5", true, "so 1 is used"},
    {"func_door", "", false, ":26: a func_door has no brushes"},
    {"func_wall", "rendermode=2;renderamt=60", true,
     "the key \"rendermode\" of func_wall is ignored"},
    {"func_glass", "transmission=150", true, "is not from 0 to 100, so 100 is used"},
    {"func_train", "", true, "has no target, so it stands still"},
    {"trigger_teleport", "", true, "has no target, so it does nothing"},
    {"trigger_push", "target=stop", true, "the key \"target\" of trigger_push is ignored"},
    {"trigger_once", "target=lamp;killtarget=lmap", true, ":29: the killtarget \"lmap\""},
    {"trigger_once", "target=lamp;delay=-2", true,
     ":29: the key \"delay\" of trigger_once is not from 0"},
    {"trigger_counter", "count=-3", false,
     ":28: the key \"count\" of trigger_counter is not from 0"},
    {"misc_model", "mdl=a.obj;origin=1 2 3", false, ":26: a misc_model has no \"model\" key"},
    {"monster_ogre", "target=lmap", false, "the target \"lmap\" of monster_ogre"},
    {"func_door_rotating", "distance=90", true, "is not supported, so its brushes stand still"},
    {"func_detail_ilusionary", "", true, "is taken for the class that its name begins with"},
    {"trigger_fog", "", true, "the class trigger_fog is not supported, so it is left out"},
    {"ligth", "light=300", false, "the class ligth is not supported, so it is left out"},
    {"", "light=300", false, ":26: an entity has no classname"},
    {"info_null", "", true, "should have no brushes; they are left out"},
};

START_TEST(each_loss_has_one_warning)
{
    for (size_t i = 0; i < sizeof WARNED / sizeof *WARNED; i++)
        assert_only(with_entity(WARNED[i].class_name, WARNED[i].keys, WARNED[i].has_box),
                    WARNED[i].warning);
}
END_TEST

START_TEST(rules_bookkeeping_and_idle_keys_have_none)
{
    static const Case SILENT[] = {
        {"monster_ogre", "target=lamp;spawnflags=1;some_mods_key=1", false, NULL},
        {"info_notnull", "use=barrel_explode;dmg=50", false, NULL},
        {"item_health", "spawnflags=2", false, NULL},
        {"trigger_monsterjump", "height=200", true, NULL},
        {"func_rotate_entity", "spawnflags=1792;rotate=0 9 0", true, NULL},
        {"func_door", "sounds=3;dmg=666000;health=99999;spawnflags=2077;rendermode=0", true, NULL},
        {"func_door_secret", "spawnflags=31", true, NULL},
        {"func_wall", "rendercolor=0 0 0;origin=0 -0 0;skin=", true, NULL},
        {"trigger_relay", "origin=1 2 3", false, NULL},
        {"air_bubbles", "origin=1 2 3", false, NULL},
        {"trigger_push", "speed=200;angle=-1", true, NULL},
        {"trigger_push", "speed=280;angle=45", true, NULL},
        {"trigger_push", "speed=0", true, NULL},
        {"light", "light=200;light=200;_color= 1  1 1 ;color= 1  1 1 ", false, NULL},
        {"light", "angle=90;_softangle=9;_samples=4;dirtscale=2;spawnflags=1", false, NULL},
        {"light", "_nostaticlight=1;light=200;_color=1 0 0", false, NULL},
        {"light", "targetname=a;style=32;_anglescale=-1", false, NULL},
        {"worldspawn", "worldtype=2;sounds=8;_tb_mod=ad;_gamma=1;wateralpha=0.5;fog=0.02", false,
         NULL},
    };
    for (size_t i = 0; i < sizeof SILENT / sizeof *SILENT; i++) {
        Imported imported = with_entity(SILENT[i].class_name, SILENT[i].keys, SILENT[i].has_box);
        ck_assert_str_eq(imported.warning, "");
        scene_free(&imported.scene);
    }
}
END_TEST

START_TEST(commas_are_read_as_spaces)
{
    Scene scene = with_entity("light", "origin=1,2 , 3;_color=1, 0.5, 0.25", false).scene;
    assert_point(scene.lamps[1].position, 1, 2, 3);
    assert_point(scene.lamps[1].colour, 1, 0.5, 0.25);
    ck_assert_int_eq(scene.lamps[1].line, 26);
    scene_free(&scene);
}
END_TEST

START_TEST(any_light_key_may_lose_its_underscore)
{
    Imported imported =
        with_entity("worldspawn", "minlight=20;sunlight=9;sun_mangle=90 0 0", false);
    ck_assert_str_eq(imported.warning, "");
    ck_assert_double_eq(imported.scene.lighting.minimum.brightness, 20);
    assert_point(imported.scene.lamps[1].aim, 0, 1, 0);
    scene_free(&imported.scene);
}
END_TEST

START_TEST(a_message_loses_its_colour_escapes)
{
    Scene scene = with_entity("worldspawn", "message=A \\bgold\\b\\nkey\\", false).scene;
    ck_assert_str_eq(scene.title, "A gold key\\");
    scene_free(&scene);
}
END_TEST

START_TEST(a_train_has_all_of_a_long_path)
{
    enum { CORNERS = 1100 };
    MapText map = plain_map();
    for (int i = 0; i < CORNERS; i++)
        map_text_entity(&map, "path_corner", "origin=%d %d 0;targetname=c%d;target=%s%d", i, i % 2,
                        i, i + 1 < CORNERS ? "c" : ";_note=", i + 1);
    map_text_entity(&map, "func_train", "target=c0");
    map_text_box(&map, LOW, HIGH, "wall");
    Imported imported = finish(&map, "");
    ck_assert_str_eq(imported.warning, "");
    const SceneMover *train = imported.scene.movers;
    ck_assert_double_eq_tol(scene_mover_distance(train, COUNT(train->path_points)),
                            (CORNERS - 1) * M_SQRT2, 1e-6);
    scene_free(&imported.scene);
}
END_TEST

/* Names repeat, so that the table of them is often given one that it has. */
START_TEST(exactly_the_targets_that_nothing_bears_are_named)
{
    enum { NAMES = 300, RELAYS = 700 };
    uint64_t seed = 1 + _i;
    bool is_borne[NAMES] = {0}, is_aimed_at[NAMES] = {0};
    MapText map = plain_map();
    for (int i = 0; i < RELAYS; i++) {
        int name = random_between(&seed, 0, NAMES - 1),
            target = random_between(&seed, 0, NAMES - 1);
        is_borne[name] = is_aimed_at[target] = true;
        map_text_entity(&map, "trigger_relay", "targetname=n%d;target=n%d", name, target);
    }
    Imported imported = finish(&map, "");
    for (int i = 0; i < NAMES; i++) {
        char quoted[16];
        snprintf(quoted, sizeof quoted, "\"n%d\"", i);
        ck_assert_int_eq(strstr(imported.warning, quoted) != NULL, is_aimed_at[i] && !is_borne[i]);
    }
    ck_assert_int_gt(imported.warning_count, 0);
    scene_free(&imported.scene);
}
END_TEST

START_TEST(what_a_brush_loses_is_named)
{
    static const char *const SIDES[][2] = {
        {"(0 0 0) (1 1 1) (2 2 2) wall 0 0 0 1 1", ":29: a side's three points lie in a line"},
        {"(0 0 9) (0 1 9) (1 0 9) wall 0 0 0 1 1 0 1 300",
         ":29: a side's content and surface flags"},
        {"(0 0 9) (0 1 9) (1 0 9) wall 0 0 0 1 1 //TX1", ":29: QuArK's //TX alignment is ignored"},
        {"(0 0 9) (0 1 9) (1 0 9) clip 0 0 0 1 1", ":28: the brush has a clip side"},
        {"(0 0 9) (0 1 9) (1 0 9) origin 0 0 0 1 1", ":28: the brush has a hint or origin side"},
    };
    MapText map = plain_map();
    map_text_entity(&map, "func_detail", NULL);
    map_text_add(&map, "{\n%s\n%s}\n", SIDES[_i][0],
                 "(0 0 0) (0 1 0) (0 0 1) wall 0 0 0 1 1 134217728 0 0\n"
                 "(0 0 0) (0 0 1) (1 0 0) wall 0 0 0 1 1 -1\n"
                 "(0 0 0) (1 0 0) (0 1 0) wall 0 0 0 1 1\n"
                 "(64 0 0) (0 0 64) (0 64 0) wall 0 0 0 1 1\n");
    assert_only(finish(&map, ""), SIDES[_i][1]);
}
END_TEST

START_TEST(a_prefab_gives_only_its_exported_brushes)
{
    Scratch scratch = scratch_create();
    MapText part = {0}, map = plain_map();
    map_text_entity(&part, "worldspawn", NULL);
    map_text_box(&part, LOW, HIGH, "wall");
    map_text_entity(&part, "func_group",
                    "_tb_type=_tb_layer;_tb_id=1;_tb_layer_omit_from_export=1");
    map_text_box(&part, LOW, HIGH, "wall");
    map_text_entity(&part, "light", NULL);
    map_text_entity(&map, "misc_external_map", "_external_map=%s;_external_map_scale=1 2 1",
                    scratch_write(&scratch, "part.map", part.text, strlen(part.text)));
    Imported imported = finish(&map, "");
    ck_assert_int_eq(COUNT(imported.scene.brushes), 2);
    assert_only(imported, ":26: a prefab gives only brushes, so its light is left out");
    map_text_free(&part);
    scratch_remove(&scratch);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_loss_has_one_warning);
    tcase_add_test(tests, rules_bookkeeping_and_idle_keys_have_none);
    tcase_add_test(tests, commas_are_read_as_spaces);
    tcase_add_test(tests, any_light_key_may_lose_its_underscore);
    tcase_add_test(tests, a_message_loses_its_colour_escapes);
    tcase_add_test(tests, a_train_has_all_of_a_long_path);
    tcase_add_loop_test(tests, exactly_the_targets_that_nothing_bears_are_named, 0, 5);
    tcase_add_loop_test(tests, what_a_brush_loses_is_named, 0, 5);
    tcase_add_test(tests, a_prefab_gives_only_its_exported_brushes);
}
