/* The stage that stores the rules of play: gravity, triggers, actions and the stops of the tour. */
#include "data/bake/common/stages.h"
#include "data/import/scene/brush.h"

static Solid write_volume(Draft *draft, const Linear *planes)
{
    SceneBrush brush = {.bounds = bounds_empty()};
    for (int i = 0; i < COUNT(planes); i++) {
        SceneSide side = {planes[i], .polygon = brush_side_polygon(planes, COUNT(planes), i)};
        polygon_include(&side.polygon, &brush.bounds);
        if (side.polygon.count)
            arrput(brush.sides, side);
    }
    if (!brush.sides)
        return (Solid){.first_plane = COUNT(draft->solid_planes)};
    brush.bounds = (Bounds){point_clamp(brush.bounds.low, LEVEL_EXTENT),
                            point_clamp(brush.bounds.high, LEVEL_EXTENT)};
    Solid solid = draft_add_solid(draft, &brush);
    scene_brush_free(&brush);
    return solid;
}

/* Converts a wait or a delay. Any negative time means never, and becomes at least -1. */
static Fixed16 seconds_fixed(double seconds, const Scene *scene, Report *report)
{
    if (seconds > INT16_MAX)
        report_warning(report, scene->path, 0, "a wait or delay is cut to the limit of %d seconds",
                       INT16_MAX);
    return real_fixed(seconds, -1, INT16_MAX);
}

static void write_action(Draft *draft, const SceneTriggerAction *source, const Scene *scene,
                         Report *report)
{
    bool has_index = action_is_on_mover(source->kind) || action_is_on_trigger(source->kind);
    Point vector =
        point_clamp(source->vector, source->kind == TRIGGER_PUSH ? PUSH_LIMIT : LEVEL_EXTENT);
    double most = source->kind == TRIGGER_DIM ? DIMMER_LIMIT : 1;
    TriggerAction action = {.kind = source->kind,
                            .subject = has_index ? (uint32_t)source->subject
                                                 : draft_add_name(draft, source->text),
                            .goal = real_fixed(source->goal, 0, most),
                            .back = real_fixed(source->back, 0, 1),
                            .speed = real_fixed(source->speed, 1, INT16_MAX),
                            .wait = seconds_fixed(source->wait, scene, report),
                            .vector = point_fixed(vector, 16),
                            .yaw = real_fixed(fmod(source->yaw, 360), -360, 360)};
    arrput(draft->actions, action);
}

static void write_stop(Draft *draft, const SceneStop *source)
{
    Stop stop = {.pose = {point_fixed(source->eye, 16),
                          real_fixed(fmod(fmod(source->yaw, 360) + 360, 360), 0, 360),
                          real_fixed(source->pitch, -90, 90)},
                 .speed = real_fixed(source->speed, STOP_SPEED_LEAST, STOP_SPEED_MOST),
                 .wait = real_fixed(source->wait, 0, INT16_MAX),
                 .looks_ahead = source->looks_ahead,
                 .is_cut_to = source->is_cut_to};
    stop.caption = draft_add_name(draft, source->caption);
    stop.command = draft_add_name(draft, source->command);
    arrput(draft->stops, stop);
}

void bake_triggers(Draft *draft, const Scene *scene, Report *report)
{
    draft->header->gravity = real_fixed(scene->gravity > 0 ? scene->gravity : USUAL_GRAVITY,
                                        GRAVITY_LEAST, GRAVITY_MOST);
    for (int i = 0; i < COUNT(scene->movers); i++)
        draft->movers[i].alternates = scene->movers[i].alternates;
    FOR_EACH (stop, scene->stops)
        write_stop(draft, stop);
    FOR_EACH (source, scene->triggers) {
        Trigger trigger = {.volume = write_volume(draft, source->volume),
                           .mover = source->mover,
                           .conditions = source->conditions,
                           .facing = point_fixed(point_unit(source->facing), 30),
                           .count = source->count,
                           .delay = seconds_fixed(fmax(source->delay, 0), scene, report),
                           .rest = seconds_fixed(source->rest, scene, report),
                           .starts_disarmed = source->starts_disarmed,
                           .first_action = COUNT(draft->actions),
                           .action_count = COUNT(source->actions)};
        arrput(draft->triggers, trigger);
        FOR_EACH (action, source->actions)
            write_action(draft, action, scene, report);
    }
}
