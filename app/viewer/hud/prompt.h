/* The on-screen console: a line being typed, its history, and a log of the last few lines. */
#pragma once

#include "app/viewer/hud/painter.h"

enum { PROMPT_LINE_SIZE = 128, PROMPT_LOG_LINES = 12, PROMPT_HISTORY = 16 };

typedef struct Prompt {
    char line[PROMPT_LINE_SIZE];
    char log[PROMPT_LOG_LINES][2 * PROMPT_LINE_SIZE]; /* the newest is last */
    char history[PROMPT_HISTORY][PROMPT_LINE_SIZE];   /* the newest is first */
    int32_t recalled; /* how far back in `history` the line came from, or 0 */
    bool is_too_long; /* some of what was typed at its end did not fit */
} Prompt;

/* Adds text to the log. */
void prompt_say(Prompt *prompt, const char *text);

/* Takes one character of kl_input.typed. Returns the line if that character enters it, or NULL. */
const char *prompt_type(Prompt *prompt, char typed);

void prompt_draw(const Prompt *prompt, HudPainter painter);
void prompt_write_text(const Prompt *prompt, Writer *writer);
