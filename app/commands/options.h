/* The command line. A platform splits it into options and operands; their meaning is here. */
#pragma once

#include <stddef.h>

#include "app/library/convert.h"

typedef enum Status { STATUS_DONE, STATUS_FAILED, STATUS_WRONG_USAGE } Status; /* the exit status */

typedef enum Command {
    COMMAND_WALK,
    COMMAND_BAKE,
    COMMAND_SHOT,
    COMMAND_BENCH,
    COMMAND_INFO,
    COMMAND_DEVICES,
    COMMAND_HELP,
    COMMAND_VERSION
} Command;

enum { CPU_KINDS = KL_CPU_NEON + 1 };

enum { SCREEN_KINDS = KL_SCREEN_TERMINAL + 1 }; /* those that --display can name */

enum { OPTION_COUNT = 30, WORD_LIMIT = 32 };

/* The values of an option that may be given several times. */
typedef struct Words {
    const char *words[WORD_LIMIT];
    int count;
} Words;

/* The parsed command line. It starts as all zero, and borrows its strings from the arguments. */
typedef struct Options {
    Command command;
    const char *level; /* NULL for the bundled one */
    const char *output, *record, *replay, *map, *iwad, *views;
    const char *scale, *up; /* as they were given, for the baker */
    Words wad_paths, scripts;
    int32_t width, height; /* 0 for the default */
    bool vga, json, relights, small, has_pose, skips_retrace, tours;
    bool is_series; /* `output` has a placeholder for a frame's number */
    bool shows_a_day;
    int32_t frames, rate; /* of a series; 0 for the default */
    Pose pose;
    Fixed16 fov; /* 0 for the default */
    int threads; /* 0 for the default */
    kl_cpu cpu;
    kl_screen_kind screen;
    const char *card, *connector;
    int32_t mode_width, mode_height, mode_rate; /* 0 for the default */
    int32_t brightness;                         /* from the settings file */
    bool stills_flicker;                        /* from the settings file */

    bool given[OPTION_COUNT]; /* for each row of `option_table` */
} Options;

typedef struct Option {
    const char *name;  /* after -- */
    char letter;       /* after -, or 0 */
    const char *value; /* what help calls the value, or NULL if it takes none */
    unsigned commands; /* a bit for each Command that takes it */
    const char *(*set)(Options *options, const char *value); /* returns NULL, or what it expects */
    const char *help;
} Option;

extern const Option option_table[OPTION_COUNT];
extern const char *const cpu_names[CPU_KINDS];

/* Give every option and operand in turn, and then call options_finish(). On wrong usage each of the
 * three prints the error and returns false. */
bool options_set(Options *options, const Option *option, const char *value);
bool options_add_operand(Options *options, const char *operand);
bool options_finish(Options *options);

/* Prints the error and returns false if this CPU cannot run the kernel that --cpu names. */
bool options_check_cpu(const Options *options);

/* Reads X Y Z YAW PITCH. Returns NULL, or what it expects. */
const char *options_read_pose(const char *text, size_t length, Pose *pose);

void options_print_help(void);
