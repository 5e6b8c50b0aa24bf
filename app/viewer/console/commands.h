/* The console's commands, and the readers that they take their arguments with. */
#pragma once

#include "app/viewer/console/console.h"
#include "data/base/text.h"

enum { ARGUMENT_LIMIT = 5 };

/* One use of a command. */
typedef struct Call {
    Game *game;
    ConsoleOutput *output;
    Span name;
    Span arguments[ARGUMENT_LIMIT];
    int32_t argument_count;
} Call;

/* A level may use only those that change how it looks: none that prints, leaves, moves the player,
 * runs time or overrides a setting. */
typedef enum Audience { FOR_PEOPLE, FOR_LEVELS } Audience;

typedef struct Command {
    const char *name;
    const char *usage;             /* its arguments, for an error */
    int32_t counts[2];             /* of arguments, without and with those that may be left out */
    bool (*run)(const Call *call); /* reads all its arguments before it changes anything */
    Audience audience;
} Command;

/* Ends with a command that has no name. */
extern const Command COMMANDS[];

/* Each reader returns false after setting an error that says what it expected. */

bool call_refuse(const Call *call, Span word, const char *expected);

bool call_number(const Call *call, Span word, const char *what, int32_t least, int32_t most,
                 Fixed16 *number);

/* `word` is seconds. Any time above 0 is at least a tick, so that the briefest press is felt. */
bool call_ticks(const Call *call, Span word, int32_t *ticks);

/* Gives the name of each of a set of things. */
typedef const char *Namer(int32_t index);

/* `word` is the name of one of `count` things. */
bool call_choice(const Call *call, Span word, Namer *namer, int32_t count, int32_t *choice);

/* `word` is on or off. */
bool call_switch(const Call *call, Span word, bool *on);

/* The things of one kind in a level, such as its movers. */
typedef struct Things {
    const char *noun;
    uint32_t count;
    const char *(*name)(const Level *level, uint32_t index);
    void (*change)(Game *game, uint32_t index, const Fixed16 *values);
} Things;

/* Changes those that `word` picks: it is a name, #N counting from 1, or `all`. */
bool call_change(const Call *call, Span word, const Things *things, const Fixed16 *values);
