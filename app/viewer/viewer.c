#include "app/viewer/console.h"
#include "app/viewer/shortcuts.h"
#include "app/viewer/state.h"
#include "app/viewer/touring.h"

const kl_world_def VIEWER_WORLD_DEF = {.body_limit = 1};

Viewer *viewer_create(Arena *arena, const kl_level *level, kl_world *world)
{
    void *saved_world = arena_take(arena, kl_world_save_size(world), 1);
    Viewer *viewer = ARENA_TAKE(arena, Viewer, 1);
    if (!viewer)
        return NULL;
    viewer->level = level;
    viewer->world = world;
    viewer->player = kl_body_create(world, NULL);
    viewer->shown.hud = hud_create(kl_level_describe(level).title);
    viewer->shown.shows[SHOW_MOVERS] = true;
    viewer->shown.shows[SHOW_OBJECTS] = true;
    viewer->shown.shows[SHOW_FLARES] = true;
    viewer->checkpoint.world = saved_world;
    viewer->checkpoint.world_size = kl_world_save_size(world);
    viewer->next_level = NO_LEVEL;
    return viewer;
}

bool viewer_place(Viewer *viewer, kl_pose pose)
{
    if (viewer->touring.state == TOUR_LEADING)
        touring_end(viewer);
    return kl_body_place(viewer->world, viewer->player, pose) == KL_OK;
}

static void leave_by_exit(Viewer *viewer, const char *next_level)
{
    if (viewer_go_to_level(viewer, text_span(next_level)))
        return;
    char text[HUD_TEXT_SIZE];
    Writer writer = text_writer(text, sizeof text);
    text_write(&writer, "This is the exit");
    text_write(&writer, *next_level ? ", but the next level is not at hand: " : "");
    text_write(&writer, next_level);
    viewer_notice(viewer, text);
}

static bool is_flying(const Viewer *viewer)
{
    kl_body_state state;
    kl_body_get(viewer->world, viewer->player, &state);
    return state.flags & KL_BODY_FLYING;
}

/* Returns whether flying has begun or ended, by choice or for want of a place to stand. */
static bool move_player(Viewer *viewer, const kl_input *input)
{
    const bool was_flying = is_flying(viewer);
    const kl_move move = kl_move_from_input(input);
    if (input->pressed & KL_ACTION_FLY)
        kl_body_set(viewer->world, viewer->player, KL_BODY_FLYING, !was_flying);
    kl_body_move(viewer->world, viewer->player, &move);
    return is_flying(viewer) != was_flying;
}

static void simulate(Viewer *viewer, const kl_input *input)
{
    bool has_toggled_flight = false;
    if (viewer->touring.state == TOUR_LEADING)
        touring_tick(viewer);
    else
        has_toggled_flight = move_player(viewer, input);
    if (has_toggled_flight)
        viewer_notice(viewer, is_flying(viewer) ? "flying" : "walking");
    kl_world_step(viewer->world);
    for (kl_event event; kl_world_next_event(viewer->world, &event);) {
        if (event.kind == KL_EVENT_RESPAWN && !has_toggled_flight)
            viewer_notice(viewer, "back at the start");
        else if (event.kind == KL_EVENT_MESSAGE)
            viewer_notice(viewer, event.text);
        else if (event.kind == KL_EVENT_COMMAND)
            console_run_for_view(viewer, event.text);
        else if (event.kind == KL_EVENT_WRONG_COMMAND) /* to show what is wrong with it */
            console_run_for_level(viewer, event.text);
        else if (event.kind == KL_EVENT_EXIT)
            leave_by_exit(viewer, event.text);
    }
}

void viewer_advance(Viewer *viewer, const kl_input *input, bool forced)
{
    touring_heed(viewer, input);
    touring_wait(viewer);
    shortcuts_obey(viewer, input);
    hud_tick(&viewer->shown.hud);
    if (forced || !viewer->shown.is_paused)
        simulate(viewer, input);
}

void viewer_set_brightness(Viewer *viewer, int32_t brightness)
{
    viewer->shown.brightness = int_clamp(brightness, -KL_BRIGHTNESS_LIMIT, KL_BRIGHTNESS_LIMIT);
}

int32_t viewer_tour_lap(const Viewer *viewer)
{
    return viewer->touring.state == TOUR_LEADING && !viewer->shown.is_paused ? viewer->touring.lap
                                                                             : NO_LAP;
}

void viewer_show_hud(Viewer *viewer, bool shown)
{
    viewer->shown.shows[SHOW_HUD] = shown;
}

void viewer_notice(Viewer *viewer, const char *text)
{
    hud_notice(&viewer->shown.hud, text, 0);
}

void viewer_set_banner(Viewer *viewer, const char *text)
{
    Writer writer = text_writer(viewer->shown.hud.banner, sizeof viewer->shown.hud.banner);
    text_write(&writer, text);
}

void viewer_stay(Viewer *viewer, const char *reason)
{
    viewer->is_over = false;
    viewer->next_level = NO_LEVEL;
    viewer->shown.hud.page = PAGE_NONE;
    viewer_notice(viewer, reason);
}

void viewer_note_frame_time(Viewer *viewer, uint32_t microseconds)
{
    uint32_t *smoothed = &viewer->shown.frame_microseconds;
    *smoothed = *smoothed ? (7 * *smoothed + microseconds) / 8 : microseconds;
}

bool viewer_is_over(const Viewer *viewer)
{
    return viewer->is_over;
}
