/* Validates a level's triggers, their actions and its gravity. */
#include "data/level/level_check.h"

static bool is_mover_position(Fixed16 position)
{
    return position >= 0 && position <= FIXED16_ONE;
}

static bool action_is_sound(const Level *level, const TriggerAction *action)
{
    if (action_is_on_mover(action->kind))
        return action->subject < level->mover_count && is_mover_position(action->goal) &&
               is_mover_position(action->back) && action->speed > 0;
    if (action_is_on_trigger(action->kind))
        return action->subject < level->trigger_count;
    for (int i = 0; i < 3 && action->kind == TRIGGER_PUSH; i++)
        if (wide_abs(action->vector.axis[i]) > FIXED16(PUSH_LIMIT))
            return false;
    return action->kind < TRIGGER_ACTION_KINDS && action->subject < level->names_size &&
           action->goal >= 0 && action->goal <= FIXED16(DIMMER_LIMIT) &&
           check_position(action->vector);
}

static bool trigger_is_sound(const Level *level, const Trigger *trigger)
{
    Vector facing = trigger->facing;
    return (trigger->mover == NO_MOVER || (uint32_t)trigger->mover < level->mover_count) &&
           (check_unit(facing) || (!facing.x && !facing.y && !facing.z)) && trigger->delay >= 0;
}

const char *triggers_check(const Level *level)
{
    if (level->header->gravity < 0 || level->header->gravity > FIXED16(GRAVITY_MOST))
        return "the gravity is out of range";
    uint32_t taken = 0;
    for (uint32_t i = 0; i < level->trigger_count; i++) {
        const Trigger *trigger = &level->triggers[i];
        if (!trigger_is_sound(level, trigger) ||
            !check_run(&taken, trigger->first_action, trigger->action_count, level->action_count))
            return "a trigger is out of range";
    }
    for (uint32_t i = 0; i < level->action_count; i++)
        if (!action_is_sound(level, &level->actions[i]))
            return "a trigger's action is out of range";
    return NULL;
}
