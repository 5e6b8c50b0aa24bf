/* Which command is meant, and whether its options go together. */
#include "app/commands/options.h"

#include <string.h>
#include <strings.h>

#include "app/commands/series.h"
#include "app/platform/message.h"
#include "data/base/picture_format.h"

enum { VGA_WIDTH = 320, VGA_HEIGHT = 200 };

static const char *const command_names[] = {
    [COMMAND_WALK] = "walking", [COMMAND_BAKE] = "bake", [COMMAND_SHOT] = "shot",
    [COMMAND_BENCH] = "bench",  [COMMAND_INFO] = "info", [COMMAND_DEVICES] = "devices",
    [COMMAND_HELP] = "help"};

bool options_set(Options *options, const Option *option, const char *value)
{
    options->given[option - option_table] = true;
    const char *expected = option->set(options, value);
    if (expected)
        message_error("--%s '%s': expected %s", option->name, value, expected);
    return !expected;
}

/* Only the first operand can name a command. */
bool options_add_operand(Options *options, const char *operand)
{
    if (options->command == COMMAND_WALK && !options->level) {
        for (Command command = COMMAND_BAKE; command <= COMMAND_HELP; command++) {
            if (strcmp(operand, command_names[command]) == 0) {
                options->command = command;
                return true;
            }
        }
    }
    if (!options->level || options->command >= COMMAND_HELP) {
        options->level = operand;
        return true;
    }
    if (options->command == COMMAND_WALK)
        message_error("'%s' is not a command; try bake, shot, bench, info or devices",
                      options->level);
    else
        message_error("'%s' after '%s': expected only one level", operand, options->level);
    return false;
}

static bool is_kin_name(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ".kin") == 0;
}

/* Returns NULL, or what is wrong. */
static const char *check_files(const Options *options)
{
    const char *output = options->output ? options->output : "";
    if (options->command == COMMAND_BAKE && !(options->level && is_kin_name(output)))
        return "expected kinlamp bake SOURCE -o OUT.kin";
    if (options->command == COMMAND_SHOT && picture_format(output) == PICTURE_UNKNOWN)
        return "expected kinlamp shot [LEVEL] -o OUT.png, or OUT.ppm or OUT.pcx";
    if (options->command == COMMAND_DEVICES && options->level)
        return "expected kinlamp devices, with no level";
    return NULL;
}

static const char *check_start(const Options *options)
{
    return options->tours && (options->has_pose || options->replay)
               ? "--tour has its own route; leave out --pose and --replay"
               : NULL;
}

static const char *settle_series(Options *options)
{
    int numbers = options->command == COMMAND_SHOT ? series_count_numbers(options->output) : 0;
    bool has_route = options->replay || options->tours;
    bool wants_series = options->frames || options->rate || options->shows_a_day;
    const char *slash = numbers ? strrchr(options->output, '/') : NULL;
    if (slash && !series_count_numbers(slash) && !wants_series && !has_route)
        numbers = 0; /* a folder with a name like 100%done */
    options->is_series = numbers > 0;
    if (numbers > 1 || (!numbers && wants_series))
        return "a series needs one place for a number in its name, as in -o frame%04d.png";
    if (options->is_series && !options->frames && has_route == options->shows_a_day)
        return has_route ? "--day along a replay or a tour needs --frames"
                         : "a series needs --replay, --tour, --day or --frames";
    return NULL;
}

static const char *settle_size(Options *options)
{
    if (!options->vga)
        return NULL;
    if (options->width > VGA_WIDTH || options->height > VGA_HEIGHT)
        return "--vga is 320x200 at most; leave out --size";
    if (!options->width) {
        options->width = VGA_WIDTH;
        options->height = VGA_HEIGHT;
    }
    return NULL;
}

static const char *settle_screen(Options *options)
{
    if (!options->card && !options->connector && !options->mode_width)
        return NULL;
    if (options->screen != KL_SCREEN_AUTO && options->screen != KL_SCREEN_KMS)
        return "--card, --connector and --mode are for --display kms";
    options->screen = KL_SCREEN_KMS;
    return NULL;
}

bool options_finish(Options *options)
{
    if (options->command >= COMMAND_HELP)
        return true;
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (options->given[i] && !(option_table[i].commands >> options->command & 1)) {
            message_error("--%s is not for %s; see kinlamp --help", option_table[i].name,
                          command_names[options->command]);
            return false;
        }
    }
    const char *fault = check_files(options);
    if (!fault)
        fault = check_start(options);
    if (!fault)
        fault = settle_series(options);
    if (!fault)
        fault = settle_size(options);
    if (!fault)
        fault = settle_screen(options);
    if (fault)
        message_error("%s", fault);
    return !fault;
}

bool options_check_cpu(const Options *options)
{
    if (!kl_cpu_supports(options->cpu))
        message_error("--cpu %s: this CPU or this build lacks that kernel; try --cpu %s",
                      cpu_names[options->cpu], cpu_names[kl_cpu_best()]);
    return kl_cpu_supports(options->cpu);
}
