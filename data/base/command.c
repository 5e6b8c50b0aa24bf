#include "data/base/command.h"

enum { QUOTE_LIMIT = 40 };

Writer call_begin_error(const Call *call)
{
    Writer writer = text_writer(call->error, COMMAND_ERROR_SIZE);
    text_write_span(&writer, call->name);
    text_write(&writer, ": expected ");
    return writer;
}

bool call_end_error(Writer *writer, TextSpan word)
{
    size_t length = word.length < QUOTE_LIMIT ? word.length : QUOTE_LIMIT;
    text_write(writer, ", not \"");
    text_write_span(writer, (TextSpan){word.start, length});
    text_write(writer, length < word.length ? "...\"" : "\"");
    return false;
}

bool call_refuse(const Call *call, TextSpan word, const char *expected)
{
    Writer writer = call_begin_error(call);
    text_write(&writer, expected);
    return call_end_error(&writer, word);
}

bool call_number(const Call *call, TextSpan word, const char *what, int32_t least, int32_t most,
                 Fixed16 *number)
{
    if (text_parse_number(word.start, word.length, number) && *number >= FIXED16(least) &&
        *number <= FIXED16(most))
        return true;
    Writer writer = call_begin_error(call);
    text_write(&writer, what);
    text_write(&writer, " from ");
    text_write_number(&writer, FIXED16(least));
    text_write(&writer, " to ");
    text_write_number(&writer, FIXED16(most));
    return call_end_error(&writer, word);
}

bool call_seconds(const Call *call, TextSpan word, Fixed16 *seconds)
{
    return call_number(call, word, "seconds", 0, COMMAND_SECONDS_LIMIT, seconds);
}

const char *name_in_array(const void *list, int32_t index)
{
    return ((const char *const *)list)[index];
}

bool call_choice(const Call *call, TextSpan word, Namer *namer, const void *list, int32_t count,
                 int32_t *choice)
{
    for (*choice = 0; *choice < count; ++*choice)
        if (text_equals(word, namer(list, *choice)))
            return true;
    Writer writer = call_begin_error(call);
    for (int32_t i = 0; i < count; i++) {
        text_write(&writer, i == 0 ? "" : i < count - 1 ? ", " : " or ");
        text_write(&writer, namer(list, i));
    }
    return call_end_error(&writer, word);
}

bool call_switch(const Call *call, TextSpan word, bool *on)
{
    static const char *const NAMES[] = {"on", "off"};
    int32_t off = 0;
    if (!call_choice(call, word, name_in_array, NAMES, 2, &off))
        return false;
    *on = !off;
    return true;
}

static const char *command_name(const void *table, int32_t index)
{
    return ((const CommandSpec *)table)[index].name;
}

static bool split_arguments(Call *call, const CommandSpec *spec, TextSpan given)
{
    TextSpan rest = given;
    while (rest.length && call->argument_count < ARGUMENT_LIMIT)
        call->arguments[call->argument_count++] = text_take_word(&rest);
    if (rest.length == 0 &&
        (call->argument_count == spec->counts[0] || call->argument_count == spec->counts[1]))
        return true;
    Writer writer = call_begin_error(call);
    text_write(&writer, spec->usage);
    return given.length && call_end_error(&writer, given);
}

bool command_run(const CommandSpec *table, TextSpan line, Audience audience, void *context,
                 char error[COMMAND_ERROR_SIZE])
{
    Call call = {context, .line = text_trim(line), .name = text_span("console")};
    call.error = error;
    TextSpan name = text_take_word(&line);
    if (name.length == 0)
        return true;
    int32_t count = 0, index = 0;
    while (table[count].name)
        count++;
    if (!call_choice(&call, name, command_name, table, count, &index))
        return false;
    const CommandSpec *spec = &table[index];
    if (spec->audience < audience)
        return call_refuse(&call, name, "a command that a level may use");
    call.name = name;
    return (!spec->usage || split_arguments(&call, spec, text_trim(line))) && spec->run(&call);
}
