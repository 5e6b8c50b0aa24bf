#include "data/world/trigger_actions.h"

#include "data/world/bodies.h"
#include "data/world/commands.h"
#include "data/world/lamps.h"
#include "data/world/movers.h"
#include "data/world/triggers.h"

static void change_lamps(World *world, const TriggerAction *action)
{
    TextSpan name = text_span(world->level->names + action->subject);
    for (uint32_t i = 0; i < world->block.state->counts.lamps; i++) {
        if (!text_equals(name, lamps_name(world->level, i)))
            continue;
        Fixed16 opposite = world->block.lamps[i].brightness > 0 ? 0 : FIXED16_ONE;
        lamps_set_brightness(world, i, action->kind == TRIGGER_DIM ? action->goal : opposite);
    }
}

static void run_script(World *world, uint32_t script, BodyId activator)
{
    const char *names = world->level->names;
    char error[COMMAND_ERROR_SIZE];
    bool is_reported = false;
    for (TextSpan rest = text_span(names + script); rest.length;) {
        const TextSpan line = text_trim(text_take_until(&rest, COMMAND_SEPARATORS));
        const uint32_t start = (uint32_t)(line.start - names);
        if (command_is_for_view(line)) {
            if (!is_reported)
                world_report(world, (Event){EVENT_COMMAND, activator, start});
            is_reported = true;
        } else if (!world_run_command(world, line, FOR_LEVELS, error)) {
            world_report(world, (Event){EVENT_WRONG_COMMAND, activator, start});
            return;
        }
    }
}

static void act_on_body(World *world, const TriggerAction *action, BodyId activator)
{
    BodySlot *slot = bodies_find(world, activator);
    if (slot && slot->is_passive)
        return;
    if (action->kind == TRIGGER_SAY || action->kind == TRIGGER_EXIT) {
        EventKind kind = action->kind == TRIGGER_SAY ? EVENT_MESSAGE : EVENT_EXIT;
        world_report(world, (Event){kind, activator, action->subject});
    } else if (slot && action->kind == TRIGGER_TELEPORT) {
        bodies_place(slot, (Pose){action->vector, action->yaw, 0});
        world_report(world, (Event){EVENT_TELEPORT, activator, 0});
    } else if (slot && action->kind == TRIGGER_PUSH) {
        body_fling(&slot->body, action->vector);
    } else if (slot) {
        slot->body.is_on_ladder = true;
    }
}

void trigger_action_do(World *world, uint32_t index, BodyId activator)
{
    const TriggerAction *action = &world->level->actions[index];
    if (action_is_on_mover(action->kind))
        movers_obey(world, (int32_t)index);
    else if (action->kind == TRIGGER_FIRE)
        triggers_set_off(world, action->subject, activator);
    else if (action_is_on_trigger(action->kind))
        world->block.triggers[action->subject].is_disarmed = action->kind == TRIGGER_DISARM;
    else if (action->kind == TRIGGER_DIM || action->kind == TRIGGER_SWITCH)
        change_lamps(world, action);
    else if (action->kind == TRIGGER_COMMAND)
        run_script(world, action->subject, activator);
    else
        act_on_body(world, action, activator);
}
