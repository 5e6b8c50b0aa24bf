#include "app/viewer/replay.h"

#include "data/base/magic.h"

enum {
    LINE_ROOM = 1024,  /* more than the longest line */
    RUN_LIMIT = 30000, /* ticks in one line */
    TICK_LIMIT = 24 * 3600 * KL_TICKS_A_SECOND,
    MOUSE_LIMIT = 32767,
};

_Static_assert(RUN_LIMIT <= INT16_MAX && MOUSE_LIMIT <= INT16_MAX, "both are read as a Fixed16");

Recorder recorder_begin(char *buffer, size_t size, const kl_level *level)
{
    const kl_level_info info = kl_level_describe(level);
    Recorder recorder = {.writer = text_writer(buffer, size)};
    text_write(&recorder.writer, REPLAY_MAGIC " 2 ");
    text_write_whole(&recorder.writer, info.solids_hash);
    text_write(&recorder.writer, " ");
    text_write_whole(&recorder.writer, info.source_hash);
    text_write(&recorder.writer, "\n");
    return recorder;
}

static void write_actions(Writer *writer, uint32_t actions)
{
    text_write(writer, actions ? " " : " -");
    for (; actions; actions &= actions - 1) {
        text_write(writer, kl_action_name(__builtin_ctz(actions)));
        text_write(writer, actions & (actions - 1) ? "+" : "");
    }
}

void recorder_flush(Recorder *recorder)
{
    Writer *writer = &recorder->writer;
    const kl_input *input = &recorder->input;
    recorder->is_full |= writer->room < LINE_ROOM;
    if (recorder->ticks == 0 || recorder->is_full)
        return;
    text_write_whole(writer, recorder->ticks);
    write_actions(writer, input->held);
    write_actions(writer, input->pressed);
    for (int i = 0; i < 2; i++) {
        text_write(writer, " ");
        text_write_number(writer, FIXED16(int_clamp(i ? input->mouse_y : input->mouse_x,
                                                    -MOUSE_LIMIT, MOUSE_LIMIT)));
    }
    text_write(writer, input->typed[0] ? " " : " -");
    for (int i = 0; i < KL_TYPED_LIMIT && input->typed[i]; i++) {
        text_write(writer, i ? "+" : "");
        text_write_whole(writer, (uint8_t)input->typed[i]);
    }
    text_write(writer, "\n");
    recorder->ticks = 0;
}

void recorder_add_tick(Recorder *recorder, const kl_input *input)
{
    if (recorder->ticks == RUN_LIMIT ||
        __builtin_memcmp(input, &recorder->input, sizeof *input) != 0)
        recorder_flush(recorder);
    recorder->input = *input;
    recorder->ticks++;
}

void recorder_add_command(Recorder *recorder, TextSpan command)
{
    recorder_flush(recorder);
    recorder->is_full |= recorder->writer.room < command.length + LINE_ROOM;
    if (recorder->is_full)
        return;
    text_write(&recorder->writer, "> ");
    text_write_span(&recorder->writer, text_trim(command));
    text_write(&recorder->writer, "\n");
}

static bool read_whole(TextSpan word, int32_t least, int32_t most, int32_t *whole)
{
    Fixed16 number = 0;
    bool read = text_parse_number(word.start, word.length, &number);
    *whole = number / FIXED16_ONE;
    return read && number % FIXED16_ONE == 0 && *whole >= least && *whole <= most;
}

static bool read_actions(TextSpan word, uint32_t *actions)
{
    for (*actions = 0; word.length && !text_equals(word, "-");) {
        TextSpan name = text_take_until(&word, "+");
        int action = 0;
        while (action < KL_ACTION_COUNT && !text_equals(name, kl_action_name(action)))
            action++;
        if (action == KL_ACTION_COUNT)
            return false;
        *actions |= (uint32_t)1 << action;
    }
    return true;
}

static bool read_typed(TextSpan word, char typed[KL_TYPED_LIMIT])
{
    for (int i = 0; word.length && !text_equals(word, "-"); i++) {
        int32_t code = 0;
        if (i == KL_TYPED_LIMIT || !read_whole(text_take_until(&word, "+"), 1, 255, &code))
            return false;
        typed[i] = (char)code;
    }
    return true;
}

static bool read_ticks(Replay *replay, TextSpan line)
{
    kl_input *input = &replay->input;
    int32_t ticks = 0;
    *input = (kl_input){0};
    bool read = read_whole(text_take_word(&line), 1, RUN_LIMIT, &ticks) &&
                read_actions(text_take_word(&line), &input->held) &&
                read_actions(text_take_word(&line), &input->pressed) &&
                read_whole(text_take_word(&line), -MOUSE_LIMIT, MOUSE_LIMIT, &input->mouse_x) &&
                read_whole(text_take_word(&line), -MOUSE_LIMIT, MOUSE_LIMIT, &input->mouse_y) &&
                read_typed(text_take_word(&line), input->typed) && text_trim(line).length == 0;
    replay->ticks = read ? (uint32_t)ticks : 0;
    return read;
}

/* Takes the next line that is not blank. The result is empty only at the end. */
static TextSpan take_line(Replay *replay)
{
    TextSpan line = {0};
    for (; line.length == 0 && replay->rest.length; replay->line++)
        line = text_trim(text_take_until(&replay->rest, "\n"));
    return line;
}

static bool is_hash(TextSpan word, uint32_t hash)
{
    char digits[sizeof "4294967295"];
    Writer writer = text_writer(digits, sizeof digits);
    text_write_whole(&writer, hash);
    return text_equals(word, digits);
}

/* Checks the first line against the level. Returns NULL, or what is wrong. */
static const char *read_heading(Replay *replay, const kl_level_info *level)
{
    TextSpan line = take_line(replay);
    if (!text_equals(text_take_word(&line), "kinlamp") ||
        !text_equals(text_take_word(&line), "replay"))
        return "it is not a replay; make one with --record";
    TextSpan version = text_take_word(&line);
    if (!text_equals(version, "1") && !text_equals(version, "2"))
        return "it was recorded by a newer version of kinlamp; update kinlamp";
    TextSpan solids = text_take_word(&line), source = text_take_word(&line);
    if (solids.length == 0 || text_trim(line).length)
        return "expected kinlamp replay VERSION SOLIDS SOURCE";
    if (is_hash(solids, level->solids_hash) ||
        (level->source_hash && is_hash(source, level->source_hash)))
        return NULL;
    /* A walk in a level that 0.1.0 baked names no source, so it cannot tell another level from a
     * later baker's work. */
    replay->is_unverified = (!source.length || is_hash(source, 0)) && level->source_hash;
    return replay->is_unverified ? NULL
                                 : "it was recorded in another level, or before this one changed";
}

const char *replay_open(Replay *replay, TextSpan text, const kl_level *level)
{
    const size_t bom_size =
        text.length >= 3 && text_equals((TextSpan){text.start, 3}, "\xEF\xBB\xBF") ? 3 : 0;
    *replay = (Replay){.rest = {text.start + bom_size, text.length - bom_size}};
    const kl_level_info info = kl_level_describe(level);
    const char *fault = read_heading(replay, &info);
    if (fault)
        return fault;
    const Replay start = *replay;
    TextSpan line;
    for (uint32_t ticks = 0; (line = take_line(replay)).length; ticks += replay->ticks) {
        replay->ticks = 0;
        if (line.start[0] != '>' && !read_ticks(replay, line))
            return "expected TICKS HELD PRESSED X Y TYPED, or > and a command";
        if (ticks > TICK_LIMIT)
            return "it is past the limit of 24 hours";
    }
    *replay = start;
    return NULL;
}

ReplayStep replay_next(Replay *replay, TextSpan *command)
{
    if (replay->ticks == 0) {
        TextSpan line = take_line(replay);
        if (line.length && line.start[0] == '>') {
            *command = (TextSpan){line.start + 1, line.length - 1};
            return REPLAY_COMMAND;
        }
        if (!read_ticks(replay, line))
            return REPLAY_END;
    }
    replay->ticks--;
    return REPLAY_TICK;
}
