/* Parses and runs a command such as `lamp porch 50`, given a table of the commands there are. */
#pragma once

#include "data/base/text.h"

enum { ARGUMENT_LIMIT = 5, COMMAND_ERROR_SIZE = 512, COMMAND_SECONDS_LIMIT = 3600 };
_Static_assert(COMMAND_SECONDS_LIMIT <= INT16_MAX, "seconds are read as a Fixed16");

/* What ends a command within a script. */
#define COMMAND_SEPARATORS ";\n"

/* One use of a command, split into its words. */
typedef struct Call {
    void *context; /* as given to command_run() */
    char *error;   /* COMMAND_ERROR_SIZE bytes; it may quote the command, unescaped */
    TextSpan line, name;
    TextSpan arguments[ARGUMENT_LIMIT];
    int32_t argument_count;
} Call;

/* Who may run a command. A level may use only those that change how it looks: none that prints,
 * leaves, moves the player, runs time or overrides a setting. */
typedef enum Audience { FOR_PEOPLE, FOR_LEVELS } Audience;

/* A row of a table of commands. */
typedef struct CommandSpec {
    const char *name;
    const char *usage; /* its arguments, for an error; NULL leaves the whole line to `run` */
    int32_t counts[2]; /* how many arguments it takes, without and with the optional ones */
    bool (*run)(const Call *call); /* reads all its arguments before it changes anything */
    Audience audience;
} CommandSpec;

/* Runs one command from `table`, which ends with a row that has no name. An empty line does
 * nothing. Returns false after writing to `error`. */
bool command_run(const CommandSpec *table, TextSpan line, Audience audience, void *context,
                 char error[COMMAND_ERROR_SIZE]);

/* An error reads: COMMAND: expected THIS, not "WORD". The caller writes THIS between these two
 * calls. call_end_error() returns false, for the caller to pass on. */
Writer call_begin_error(const Call *call);
bool call_end_error(Writer *writer, TextSpan word);

/* Each of the readers below returns false after writing an error that says what it expected. */

/* Writes the error for a `word` that is not what was expected, and returns false. */
bool call_refuse(const Call *call, TextSpan word, const char *expected);

/* Reads `word` as a number from `least` to `most`. The error calls it `what`. */
bool call_number(const Call *call, TextSpan word, const char *what, int32_t least, int32_t most,
                 Fixed16 *number);

/* Reads `word` as seconds, up to COMMAND_SECONDS_LIMIT. */
bool call_seconds(const Call *call, TextSpan word, Fixed16 *seconds);

/* Gives the name of item `index` of `list`. */
typedef const char *Namer(const void *list, int32_t index);

/* A Namer for an array of strings. */
const char *name_in_array(const void *list, int32_t index);

/* Reads `word` as the name of one of the `count` items of `list`, and gives its index. */
bool call_choice(const Call *call, TextSpan word, Namer *namer, const void *list, int32_t count,
                 int32_t *choice);

/* Reads `word` as on or off. */
bool call_switch(const Call *call, TextSpan word, bool *on);
