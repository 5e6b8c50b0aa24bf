/* Where a tick's controls go: to an open page or to the player, and to a recording. And where they
 * come from, if a replay is running. */
#include "app/viewer/console/console.h"
#include "app/viewer/state.h"

static void say(void *prompt, const char *line)
{
    prompt_say(prompt, line);
}

static void run_aside(Game *game, Span commands)
{
    ConsoleOutput output = {.print = say, .context = &game->hud.prompt};
    if (!console_run_unrecorded(game, commands, &output))
        prompt_say(&game->hud.prompt, output.error);
}

static int32_t count_levels(const Game *game)
{
    return game->hud.level_list.count ? game->hud.level_list.count(game->hud.level_list.context)
                                      : 0;
}

static char lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

bool game_go_to_level(Game *game, Span name)
{
    for (int32_t i = 0, count = count_levels(game); i < count; i++) {
        const char *other = game->hud.level_list.name(game->hud.level_list.context, i);
        size_t same = 0;
        while (same < name.length && other[same] &&
               lower_case(other[same]) == lower_case(name.start[same]))
            same++;
        if (same == name.length && !other[same]) {
            game->next_level = i;
            game->over = true;
            return true;
        }
    }
    return false;
}

static void type_into_page(Game *game, char typed)
{
    Hud *hud = &game->hud;
    const char *line = hud->page == PAGE_CONSOLE ? prompt_type(&hud->prompt, typed) : NULL;
    if (line)
        run_aside(game, text_span(line));
    if (hud->page != PAGE_LEVELS || hud->level_count == 0)
        return;
    hud->chosen = (hud->chosen + hud->level_count + (typed == TYPED_DOWN) - (typed == TYPED_UP)) %
                  hud->level_count;
    if (typed == TYPED_ENTER)
        game_go_to_level(game,
                         text_span(hud->level_list.name(hud->level_list.context, hud->chosen)));
}

/* Returns false if the keys asked for no page. */
static bool turn_page(Game *game, ActionSet pressed)
{
    static const Action keys[] = {[PAGE_NONE] = ACTION_ESCAPE,
                                  [PAGE_HELP] = ACTION_HELP,
                                  [PAGE_LEVELS] = ACTION_LEVELS,
                                  [PAGE_CONSOLE] = ACTION_CONSOLE};
    for (Page page = PAGE_NONE; page <= PAGE_CONSOLE; page++) {
        if (!(pressed & action_bit(keys[page])))
            continue;
        game->hud.page = game->hud.page == page ? PAGE_NONE : page;
        if (game->hud.page == PAGE_LEVELS)
            game->hud.level_count = count_levels(game);
        return true;
    }
    return false;
}

/* In the tick that turns a page, only what follows the console's own key, as when it is pasted. */
static Span typed_for_page(const Controls *controls, bool is_turned)
{
    Span typed = {controls->typed, 0};
    while (typed.length < TYPED_LIMIT && typed.start[typed.length])
        typed.length++;
    if (is_turned)
        text_take_until(&typed, "`");
    return typed;
}

/* An open page takes all the keys, and time goes on. */
static void obey(Game *game, const Controls *controls)
{
    tour_heed(game, controls);
    const bool was_open = game->hud.page != PAGE_NONE;
    const Span typed = typed_for_page(controls, turn_page(game, controls->pressed));
    for (size_t i = 0; i < typed.length; i++)
        type_into_page(game, typed.start[i]);
    game_advance(game, was_open || game_is_typing(game) ? &(Controls){0} : controls, false);
    if (game->recorder && !game->over)
        recorder_add_tick(game->recorder, controls);
}

/* It is paced unless others follow it on its line, or a new recording needs it whole. */
static void replay_command(Game *game, Span command)
{
    Span others = command;
    text_take_until(&others, ";");
    Replay *replay = game->replay;
    replay->is_pacing = !others.length && !game->recorder;
    run_aside(game, command);
    replay->is_pacing = false;
    if (game->recorder)
        recorder_add_command(game->recorder, command);
}

bool game_replay_tick(Game *game)
{
    Span command;
    ReplayStep step = REPLAY_END;
    while (game->replay && !game->over && !game->replay->held_ticks &&
           (step = replay_next(game->replay, &command)) == REPLAY_COMMAND)
        replay_command(game, command);
    if (game->replay && !game->over && game->replay->held_ticks) {
        Controls controls = game->replay->controls;
        game->replay->controls.pressed = 0;
        game->replay->held_ticks--;
        game_advance(game, &controls, true);
        return true;
    }
    if (step == REPLAY_TICK) {
        obey(game, &game->replay->controls);
    } else if (game->replay) {
        game->replay = NULL;
        game->hud.page = PAGE_NONE;
    }
    return step == REPLAY_TICK;
}

void game_tick(Game *game, const Controls *controls)
{
    if (game->replay && controls->pressed & action_bit(ACTION_ESCAPE)) {
        game->replay = NULL;
        game_notice(game, "replay stopped");
    } else if (!game_replay_tick(game)) {
        obey(game, controls);
    }
}

void game_attach(Game *game, const GameTools *tools)
{
    game->recorder = tools->recorder;
    game->replay = tools->replay;
    game->hud.level_list = tools->level_list;
}

int32_t game_next_level(const Game *game)
{
    return game->next_level;
}

bool game_is_typing(const Game *game)
{
    return game->hud.page != PAGE_NONE;
}
