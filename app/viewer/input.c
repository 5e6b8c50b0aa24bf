/* Routes each tick's input to an open page or to the player, and to a recording. While a replay
 * runs, the input comes from that. */
#include "app/viewer/console.h"
#include "app/viewer/state.h"
#include "app/viewer/touring.h"

static void say(void *prompt, const char *line)
{
    prompt_say(prompt, line);
}

static void run_in_console(Viewer *viewer, TextSpan commands)
{
    ConsoleOutput output = {.print = say, .context = &viewer->shown.hud.prompt};
    if (!console_run_unrecorded(viewer, commands, &output))
        prompt_say(&viewer->shown.hud.prompt, output.error);
}

static int32_t count_levels(const Viewer *viewer)
{
    return viewer->shown.hud.level_list.count
               ? viewer->shown.hud.level_list.count(viewer->shown.hud.level_list.context)
               : 0;
}

static char lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

bool viewer_go_to_level(Viewer *viewer, TextSpan name)
{
    for (int32_t i = 0, count = count_levels(viewer); i < count; i++) {
        const char *other =
            viewer->shown.hud.level_list.name(viewer->shown.hud.level_list.context, i);
        size_t same = 0;
        while (same < name.length && other[same] &&
               lower_case(other[same]) == lower_case(name.start[same]))
            same++;
        if (same == name.length && !other[same]) {
            viewer->next_level = i;
            viewer->is_over = true;
            return true;
        }
    }
    return false;
}

static void type_into_page(Viewer *viewer, char typed)
{
    Hud *hud = &viewer->shown.hud;
    const char *line = hud->page == PAGE_CONSOLE ? prompt_type(&hud->prompt, typed) : NULL;
    if (line)
        run_in_console(viewer, text_span(line));
    if (hud->page != PAGE_LEVELS || hud->level_count == 0)
        return;
    hud->chosen =
        (hud->chosen + hud->level_count + (typed == KL_TYPED_DOWN) - (typed == KL_TYPED_UP)) %
        hud->level_count;
    if (typed == KL_TYPED_ENTER)
        viewer_go_to_level(viewer,
                           text_span(hud->level_list.name(hud->level_list.context, hud->chosen)));
}

/* Opens or closes the page whose key was pressed. Returns false if there was none. */
static bool turn_page(Viewer *viewer, uint32_t pressed)
{
    static const uint32_t keys[] = {[PAGE_NONE] = KL_ACTION_ESCAPE,
                                    [PAGE_HELP] = KL_ACTION_HELP,
                                    [PAGE_LEVELS] = KL_ACTION_LEVELS,
                                    [PAGE_CONSOLE] = KL_ACTION_CONSOLE};
    for (Page page = PAGE_NONE; page <= PAGE_CONSOLE; page++) {
        if (!(pressed & keys[page]))
            continue;
        viewer->shown.hud.page = viewer->shown.hud.page == page ? PAGE_NONE : page;
        if (viewer->shown.hud.page == PAGE_LEVELS)
            viewer->shown.hud.level_count = count_levels(viewer);
        return true;
    }
    return false;
}

/* The characters that go to the open page. In the tick that opens or closes a page, those are only
 * the ones after the console's own key, as when a command is pasted. */
static TextSpan typed_for_page(const kl_input *input, bool is_turned)
{
    TextSpan typed = {input->typed, 0};
    while (typed.length < KL_TYPED_LIMIT && typed.start[typed.length])
        typed.length++;
    if (is_turned)
        text_take_until(&typed, "`");
    return typed;
}

/* An open page takes all the keys, and time goes on. */
static void apply_input(Viewer *viewer, const kl_input *input)
{
    touring_heed(viewer, input);
    const bool was_open = viewer->shown.hud.page != PAGE_NONE;
    const TextSpan typed = typed_for_page(input, turn_page(viewer, input->pressed));
    for (size_t i = 0; i < typed.length; i++)
        type_into_page(viewer, typed.start[i]);
    viewer_advance(viewer, was_open || viewer_is_typing(viewer) ? &(kl_input){0} : input, false);
    if (viewer->recorder && !viewer->is_over)
        recorder_add_tick(viewer->recorder, input);
}

/* A `hold` or a `wait` is paced, a tick at a time, unless other commands follow it on its line or a
 * new recording needs it whole. */
static void replay_command(Viewer *viewer, TextSpan command)
{
    TextSpan others = command;
    text_take_until(&others, ";");
    Replay *replay = viewer->replay;
    replay->is_pacing = !others.length && !viewer->recorder;
    run_in_console(viewer, command);
    replay->is_pacing = false;
    if (viewer->recorder)
        recorder_add_command(viewer->recorder, command);
}

bool viewer_replay_tick(Viewer *viewer)
{
    TextSpan command;
    ReplayStep step = REPLAY_END;
    while (viewer->replay && !viewer->is_over && !viewer->replay->held_ticks &&
           (step = replay_next(viewer->replay, &command)) == REPLAY_COMMAND)
        replay_command(viewer, command);
    if (viewer->replay && !viewer->is_over && viewer->replay->held_ticks) {
        kl_input input = viewer->replay->input;
        viewer->replay->input.pressed = 0;
        viewer->replay->held_ticks--;
        viewer_advance(viewer, &input, true);
        return true;
    }
    if (step == REPLAY_TICK) {
        apply_input(viewer, &viewer->replay->input);
    } else if (viewer->replay) {
        viewer->replay = NULL;
        viewer->shown.hud.page = PAGE_NONE;
    }
    return step == REPLAY_TICK;
}

void viewer_tick(Viewer *viewer, const kl_input *input)
{
    if (viewer->replay && input->pressed & KL_ACTION_ESCAPE) {
        viewer->replay = NULL;
        viewer_notice(viewer, "replay stopped");
    } else if (!viewer_replay_tick(viewer)) {
        apply_input(viewer, input);
    }
}

void viewer_attach(Viewer *viewer, const ViewerTools *tools)
{
    viewer->recorder = tools->recorder;
    viewer->replay = tools->replay;
    viewer->shown.hud.level_list = tools->level_list;
}

int32_t viewer_next_level(const Viewer *viewer)
{
    return viewer->next_level;
}

bool viewer_is_typing(const Viewer *viewer)
{
    return viewer->shown.hud.page != PAGE_NONE;
}
