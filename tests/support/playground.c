#include "tests/support/playground.h"

#include <check.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "data/bake/common/stages.h"
#include "data/level/level_check.h"
#include "tests/support/baked.h"
#include "tests/support/overlap.h"

static void keep_line(void *context, const char *line)
{
    Playground *playground = context;
    snprintf(playground->printed, sizeof playground->printed, "%s", line);
}

Playground *playground_from_scene(Scene scene)
{
    Playground *playground = malloc(sizeof *playground);
    *playground = (Playground){.scene = scene,
                               .draft = draft_create(),
                               .output = {.print = keep_line, .context = playground}};
    Draft *draft = &playground->draft;
    Report report = {0};
    draft->header->title = draft_add_name(draft, scene.title);
    draft->header->start = (Pose){point_fixed(scene.start, 16), FIXED16(scene.start_yaw), 0};
    ck_assert_msg(bake_meshes(draft, &scene, &report) && bake_solids(draft, &scene, &report) &&
                      bake_cells(draft, &scene, &report),
                  "%s", report.error);
    playground->level = draft_level(draft);
    ck_assert_pstr_eq(solids_check(&playground->level), NULL);

    playground_restart(playground);
    return playground;
}

void playground_restart(Playground *playground)
{
    viewing_close(&playground->viewing);
    playground->viewer = viewing_open(&playground->viewing, &playground->level);
}

void playground_free(Playground *playground)
{
    scene_free(&playground->scene);
    draft_free(&playground->draft);
    viewing_close(&playground->viewing);
    free(playground);
}

MapText playground_hall(void)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "message=The Hall");
    map_text_room(&map, point_make(-1024, -1024, 0), point_make(1024, 1024, 512), "wall");
    return map;
}

static Point prism_point(int axis, double along, const double *corner)
{
    Point point = {0};
    point.axis[axis] = along;
    point.axis[(axis + 1) % 3] = corner[0];
    point.axis[(axis + 2) % 3] = corner[1];
    return point;
}

void playground_side(MapText *map, Point a, Point b, Point c)
{
    map_text_add(map, "( %.9f %.9f %.9f ) ( %.9f %.9f %.9f ) ( %.9f %.9f %.9f ) wall 0 0 0 1 1\n",
                 a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z);
}

void playground_prism(MapText *map, int axis, double low, double high, int corner_count,
                      const double (*corners)[2])
{
    map_text_add(map, "{\n");
    playground_side(map, prism_point(axis, low, corners[0]), prism_point(axis, low, corners[1]),
                    prism_point(axis, low, corners[2]));
    playground_side(map, prism_point(axis, high, corners[2]), prism_point(axis, high, corners[1]),
                    prism_point(axis, high, corners[0]));
    for (int i = 0; i < corner_count; i++)
        playground_side(map, prism_point(axis, low, corners[i]),
                        prism_point(axis, high, corners[i]),
                        prism_point(axis, low, corners[(i + 1) % corner_count]));
    map_text_add(map, "}\n");
}

Playground *playground_from_map(MapText *map)
{
    map_text_entity(map, "info_player_start", "origin=0 0 24");
    Scene scene = scene_from_text(map->text);
    map_text_free(map);
    return playground_from_scene(scene);
}

void playground_do(Playground *playground, const char *format, ...)
{
    char commands[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(commands, sizeof commands, format, arguments);
    va_end(arguments);
    if (!console_run(playground->viewer, commands, &playground->output))
        ck_abort_msg("%s", playground->output.error);
}

static int32_t count_one(void *name)
{
    return name != NULL;
}

static const char *give_name(void *name, int32_t index)
{
    return index == 0 ? name : "";
}

void playground_offer_level(Playground *playground, const char *name)
{
    viewer_attach(playground->viewer,
                  &(ViewerTools){.level_list = {(void *)name, count_one, give_name}});
}

Point playground_eye(Playground *playground)
{
    return point_of_vector(viewing_view(&playground->viewing, FIXED16_ONE).pose.position);
}

double playground_mover_position(Playground *playground, int mover)
{
    return real_of_fixed(viewing_view(&playground->viewing, FIXED16_ONE).mover_positions[mover]);
}

Bounds playground_body(Point eye)
{
    return (Bounds){point_subtract(eye, point_make(16, 16, 46)),
                    point_add(eye, point_make(16, 16, 10))};
}

double playground_depth(Playground *playground, const SceneBrush *brush, Bounds box)
{
    if (brush->mover != NO_MOVER) {
        if (viewing_view(&playground->viewing, FIXED16_ONE).removed[brush->mover])
            return 0;
        Point offset = scene_mover_offset(&playground->scene.movers[brush->mover],
                                          playground_mover_position(playground, brush->mover));
        box = (Bounds){point_subtract(box.low, offset), point_subtract(box.high, offset)};
    }
    return overlap_depth(brush, &box);
}
