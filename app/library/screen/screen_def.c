/* Checks a kl_screen_def, and applies its key bindings. */
#include "app/library/screen/screen.h"

enum { SPEED_PERCENT_LIMIT = 2000, DEAD_ZONE_LIMIT = 90 };

static bool is_within(int32_t value, int32_t least, int32_t most)
{
    return value >= least && value <= most;
}

/* This and the next return NULL, or what is wrong. */
static const char *check_bindings(const kl_screen_def *def)
{
    if (def->binding_count < 0 || (def->binding_count && !def->bindings))
        return "binding_count must be the number of bindings that are given";
    for (int32_t i = 0; i < def->binding_count; i++) {
        if (!is_within(def->bindings[i].key, KEYCODE_NONE + 1, KEYCODE_LIMIT - 1))
            return "a binding's key must be one that kl_key_find() knows";
        if (def->bindings[i].actions >> KL_ACTION_COUNT)
            return "a binding's actions must be KL_ACTION_ bits";
    }
    return NULL;
}

static const char *check_numbers(const kl_screen_def *def)
{
    if ((uint32_t)def->kind > KL_SCREEN_VGA)
        return "there is no such kl_screen_kind";
    if (!is_within(def->threads, 0, KL_THREAD_LIMIT))
        return "threads must be from 0 to 256";
    if (!is_within(def->mouse_speed, 0, SPEED_PERCENT_LIMIT) ||
        !is_within(def->stick_speed, 0, SPEED_PERCENT_LIMIT))
        return "mouse_speed and stick_speed must be from 0 to 2000";
    if (!is_within(def->dead_zone, KL_NONE, DEAD_ZONE_LIMIT))
        return "dead_zone must be from 0 to 90, or KL_NONE";
    if (def->mode_width < 0 || def->mode_height < 0 || def->mode_rate < 0 ||
        !def->mode_width != !def->mode_height)
        return "a mode needs both a width and a height, and nothing in it may be negative";
    return check_bindings(def);
}

kl_status kl_screen_check(const kl_screen_def *def, kl_error *error)
{
    const kl_screen_def given = def ? *def : (kl_screen_def){0};
    const char *fault = check_numbers(&given);
    if (fault)
        return error_set(error, KL_ERROR_ARGUMENT, fault);
    error_set(error, KL_OK, "");
    const kl_status status = renderer_check_def(&given.renderer, error);
    return status == KL_OK ? backend_check(&given, error) : status;
}

Bindings screen_def_bindings(const kl_screen_def *def)
{
    Bindings bindings = default_bindings;
    for (int32_t i = 0; i < def->binding_count; i++) {
        bindings.of_key[def->bindings[i].key] = def->bindings[i].actions;
        bindings.commands[def->bindings[i].key] = def->bindings[i].text;
    }
    return bindings;
}
