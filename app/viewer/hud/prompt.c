#include "app/viewer/hud/prompt.h"

static void copy_text(char *to, size_t size, const char *first, const char *second)
{
    __builtin_memset(to, 0, size);
    Writer writer = text_writer(to, size);
    text_write(&writer, first);
    text_write(&writer, second);
}

static void add_to_log(Prompt *prompt, const char *mark, const char *text)
{
    __builtin_memmove(prompt->log[0], prompt->log[1], sizeof prompt->log - sizeof *prompt->log);
    copy_text(prompt->log[PROMPT_LOG_LINES - 1], sizeof *prompt->log, mark, text);
}

void prompt_say(Prompt *prompt, const char *text)
{
    const size_t room = sizeof *prompt->log - 1;
    for (size_t left = text_span(text).length; left > room; left -= room, text += room)
        add_to_log(prompt, "", text);
    add_to_log(prompt, "", text);
}

static void recall(Prompt *prompt, int32_t back)
{
    if (back < 0 || back > PROMPT_HISTORY || (back > 0 && !prompt->history[back - 1][0]))
        return;
    prompt->recalled = back;
    copy_text(prompt->line, sizeof prompt->line, back ? prompt->history[back - 1] : "", "");
}

static const char *enter(Prompt *prompt)
{
    add_to_log(prompt, "> ", prompt->line);
    __builtin_memmove(prompt->history[1], prompt->history[0],
                      sizeof prompt->history - sizeof *prompt->history);
    copy_text(prompt->history[0], sizeof *prompt->history, prompt->line, "");
    recall(prompt, 0);
    if (!prompt->is_too_long)
        return prompt->history[0];
    prompt_say(prompt, "that line is too long, so it was not run");
    return NULL;
}

const char *prompt_type(Prompt *prompt, char typed)
{
    size_t length = text_span(prompt->line).length;
    prompt->is_too_long &= length == PROMPT_LINE_SIZE - 1;
    if (typed == KL_TYPED_ENTER && length > 0)
        return enter(prompt);
    if (typed == KL_TYPED_UP || typed == KL_TYPED_DOWN)
        recall(prompt, prompt->recalled + (typed == KL_TYPED_UP ? 1 : -1));
    else if (typed == KL_TYPED_BACKSPACE && length > 0)
        prompt->line[length - 1] = '\0';
    else if (typed >= ' ' && typed <= '~' && length < PROMPT_LINE_SIZE - 1)
        prompt->line[length] = typed;
    else if (typed >= ' ' && typed <= '~')
        prompt->is_too_long = true;
    return NULL;
}

/* Draws a text's lines upward from `*row`, for as long as they fit. */
static void draw_upward(const HudPainter *painter, TextSpan text, size_t columns, int32_t *row)
{
    for (size_t end = text.length; end > 0 && *row >= 0; --*row) {
        size_t start = (end - 1) / columns * columns;
        paint_text(painter, 2 * painter->scale, (*row * KL_FONT_HEIGHT + 2) * painter->scale,
                   (TextSpan){text.start + start, end - start});
        end = start;
    }
}

static void write_typing(const Prompt *prompt, Writer *writer)
{
    text_write(writer, "> ");
    text_write(writer, prompt->line);
    text_write(writer, "_");
}

void prompt_draw(const Prompt *prompt, HudPainter painter)
{
    painter.scale = (painter.scale + 1) / 2; /* smaller letters, to fit more text */
    const int32_t width = (painter.width + painter.scale - 1) / painter.scale;
    const size_t columns = (size_t)int_max((width - 4) / KL_FONT_WIDTH, 1);
    int32_t row =
        int_clamp(painter.height / 3 / painter.scale / KL_FONT_HEIGHT, 1, PROMPT_LOG_LINES);
    painter.colour = KL_BLACK;
    paint_box(&painter, 0, 0, width, (row + 1) * KL_FONT_HEIGHT + 3);
    painter.colour = KL_AMBER;
    paint_box(&painter, 0, ((row + 1) * KL_FONT_HEIGHT + 3) * painter.scale, width, 1);

    char typing[PROMPT_LINE_SIZE + 3];
    Writer writer = text_writer(typing, sizeof typing);
    write_typing(prompt, &writer);
    draw_upward(&painter, text_span(typing), columns, &row);
    for (int32_t i = PROMPT_LOG_LINES - 1; i >= 0; i--) {
        painter.colour = prompt->log[i][0] == '>' ? KL_GREY : KL_WHITE;
        draw_upward(&painter, text_span(prompt->log[i]), columns, &row);
    }
}

void prompt_write_text(const Prompt *prompt, Writer *writer)
{
    enum { WRITTEN_LINES = 8 }; /* which leaves room to wrap them on a screen of 24 rows */
    for (int32_t i = PROMPT_LOG_LINES - WRITTEN_LINES; i < PROMPT_LOG_LINES; i++)
        text_write_line(writer, prompt->log[i]);
    write_typing(prompt, writer);
}
