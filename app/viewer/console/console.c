#include "app/viewer/console/commands.h"
#include "app/viewer/state.h"

enum { QUOTE_LIMIT = 40, SECONDS_LIMIT = 3600 };

/* An error reads: COMMAND: expected THIS, not "THAT" */
static Writer begin_error(const Call *call)
{
    Writer writer = text_writer(call->output->error, sizeof call->output->error);
    text_write_span(&writer, call->name);
    text_write(&writer, ": expected ");
    return writer;
}

static bool end_error(Writer *writer, Span word)
{
    size_t length = word.length < QUOTE_LIMIT ? word.length : QUOTE_LIMIT;
    text_write(writer, ", not \"");
    text_write_span(writer, (Span){word.start, length});
    text_write(writer, length < word.length ? "...\"" : "\"");
    return false;
}

bool call_refuse(const Call *call, Span word, const char *expected)
{
    Writer writer = begin_error(call);
    text_write(&writer, expected);
    return end_error(&writer, word);
}

bool call_number(const Call *call, Span word, const char *what, int32_t least, int32_t most,
                 Fixed16 *number)
{
    if (text_parse_number(word.start, word.length, number) && *number >= FIXED16(least) &&
        *number <= FIXED16(most))
        return true;
    Writer writer = begin_error(call);
    text_write(&writer, what);
    text_write(&writer, " from ");
    text_write_number(&writer, FIXED16(least));
    text_write(&writer, " to ");
    text_write_number(&writer, FIXED16(most));
    return end_error(&writer, word);
}

bool call_ticks(const Call *call, Span word, int32_t *ticks)
{
    Fixed16 seconds = 0;
    if (!call_number(call, word, "seconds", 0, SECONDS_LIMIT, &seconds))
        return false;
    *ticks = int_max(ticks_of_seconds(seconds), seconds > 0);
    return true;
}

bool call_choice(const Call *call, Span word, Namer *namer, int32_t count, int32_t *choice)
{
    for (*choice = 0; *choice < count; ++*choice)
        if (text_equals(word, namer(*choice)))
            return true;
    Writer writer = begin_error(call);
    for (int32_t i = 0; i < count; i++) {
        text_write(&writer, i == 0 ? "" : i < count - 1 ? ", " : " or ");
        text_write(&writer, namer(i));
    }
    return end_error(&writer, word);
}

static const char *switch_name(int32_t off)
{
    return off ? "off" : "on";
}

bool call_switch(const Call *call, Span word, bool *on)
{
    int32_t off = 0;
    if (!call_choice(call, word, switch_name, 2, &off))
        return false;
    *on = !off;
    return true;
}

static bool is_numbered(Span word, uint32_t index)
{
    char label[16];
    Writer writer = text_writer(label, sizeof label);
    text_write(&writer, "#");
    text_write_whole(&writer, index + 1);
    return text_equals(word, label);
}

bool call_change(const Call *call, Span word, const Things *things, const Fixed16 *values)
{
    bool all = text_equals(word, "all"), found = all;
    for (uint32_t i = 0; i < things->count; i++)
        if (all || is_numbered(word, i) || text_equals(word, things->name(call->game->level, i))) {
            things->change(call->game, i, values);
            found = true;
        }
    if (found)
        return true;
    Writer writer = begin_error(call);
    text_write(&writer, things->count ? "all, the name of a " : "all, as this level has no ");
    text_write(&writer, things->noun);
    if (things->count) {
        text_write(&writer, ", or #1 to #");
        text_write_whole(&writer, things->count);
    }
    return end_error(&writer, word);
}

static const char *command_name(int32_t index)
{
    return COMMANDS[index].name;
}

static bool find_command(const Call *call, Span name, int32_t *index)
{
    int32_t count = 0;
    while (COMMANDS[count].name)
        count++;
    return call_choice(call, name, command_name, count, index);
}

static bool run_command(Game *game, Span line, ConsoleOutput *output, Audience audience)
{
    Call call = {.game = game, .output = output, .name = text_span("console")};
    Span name = text_take_word(&line);
    int32_t index = 0;
    if (name.length == 0)
        return true;
    if (!find_command(&call, name, &index))
        return false;
    const Command *command = &COMMANDS[index];
    if (command->audience < audience)
        return call_refuse(&call, name, "a command that a level may use");
    call.name = name;

    Span given = text_trim(line), rest = given;
    while (rest.length && call.argument_count < ARGUMENT_LIMIT)
        call.arguments[call.argument_count++] = text_take_word(&rest);
    if (rest.length == 0 &&
        (call.argument_count == command->counts[0] || call.argument_count == command->counts[1]))
        return command->run(&call);
    Writer writer = begin_error(&call);
    text_write(&writer, command->usage);
    return given.length && end_error(&writer, given);
}

static bool run_all(Game *game, Span commands, ConsoleOutput *output, Recorder *recorder,
                    Audience audience)
{
    output->error[0] = '\0';
    while (commands.length && !game->over) {
        Span command = text_take_until(&commands, ";\n");
        if (!run_command(game, command, output, audience))
            return false;
        if (recorder && !game->over)
            recorder_add_command(recorder, command);
    }
    output->rest = commands.length ? commands.start : "";
    return true;
}

bool console_run(Game *game, const char *commands, ConsoleOutput *output)
{
    return run_all(game, text_span(commands), output, game->recorder, FOR_PEOPLE);
}

bool console_run_unrecorded(Game *game, Span commands, ConsoleOutput *output)
{
    return run_all(game, commands, output, NULL, FOR_PEOPLE);
}

void console_run_for_level(Game *game, const char *commands)
{
    ConsoleOutput output = {0};
    if (!run_all(game, text_span(commands), &output, NULL, FOR_LEVELS))
        game_notice(game, output.error);
}
