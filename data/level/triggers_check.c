#include "data/level/level_check.h"

static bool is_openness(Fixed16 openness)
{
    return openness >= 0 && openness <= FIXED16_ONE;
}

static bool deed_is_sound(const Level *level, const Deed *deed)
{
    if (deed_is_on_mover(deed->kind))
        return deed->subject < level->mover_count && is_openness(deed->goal) &&
               is_openness(deed->back) && deed->speed > 0;
    if (deed_is_on_trigger(deed->kind))
        return deed->subject < level->trigger_count;
    for (int i = 0; i < 3 && deed->kind == DEED_PUSH; i++)
        if (wide_abs(deed->vector.axis[i]) > FIXED16(PUSH_LIMIT))
            return false;
    return deed->kind < DEED_KIND_COUNT && deed->subject < level->names_size && deed->goal >= 0 &&
           deed->goal <= FIXED16(DIMMER_LIMIT) && check_position(deed->vector);
}

static bool trigger_is_sound(const Level *level, const Trigger *trigger)
{
    Vector facing = trigger->facing;
    return (trigger->mover == NO_MOVER || (uint32_t)trigger->mover < level->mover_count) &&
           (check_unit(facing) || (!facing.x && !facing.y && !facing.z)) && trigger->delay >= 0;
}

const char *wiring_check(const Level *level)
{
    if (level->summary->gravity < 0 || level->summary->gravity > FIXED16(GRAVITY_MOST))
        return "the gravity is out of range";
    uint32_t taken = 0;
    for (uint32_t i = 0; i < level->trigger_count; i++) {
        const Trigger *trigger = &level->triggers[i];
        if (!trigger_is_sound(level, trigger) ||
            !check_run(&taken, trigger->first_deed, trigger->deed_count, level->deed_count))
            return "a trigger is out of range";
    }
    for (uint32_t i = 0; i < level->deed_count; i++)
        if (!deed_is_sound(level, &level->deeds[i]))
            return "a trigger's deed is out of range";
    return NULL;
}
