/* Every option, and how its value is read. */
#include <string.h>

#include "app/commands/options.h"
#include "app/platform/platform.h"
#include "data/base/text.h"

enum {
    WALK = 1 << COMMAND_WALK,
    BAKE = 1 << COMMAND_BAKE,
    SHOT = 1 << COMMAND_SHOT,
    BENCH = 1 << COMMAND_BENCH,
    INFO = 1 << COMMAND_INFO,
    DRAWING = WALK | SHOT | BENCH,
    ALL = DRAWING | BAKE | INFO,
};

const char *const cpu_names[CPU_KINDS] = {"auto", "scalar", "avx2", "avx512", "neon"};
static const char *const screen_names[SCREEN_KINDS] = {"auto", "kms", "window", "terminal"};

/* Returns `count` if `name` is not there. */
static int find_name(const char *const *names, int count, const char *name)
{
    int index = 0;
    while (index < count && strcmp(names[index], name) != 0)
        index++;
    return index;
}

/* Returns 0 unless the text is a whole number from `least` to `most`. */
static int32_t read_count(const char *text, size_t length, int32_t least, int32_t most)
{
    Fixed16 number;
    bool valid = text_parse_number(text, length, &number) && number % FIXED16_ONE == 0 &&
                 number >= FIXED16(least) && number <= FIXED16(most);
    return valid ? number / FIXED16_ONE : 0;
}

_Static_assert(WORD_LIMIT == 32 && KL_THREAD_LIMIT == 256 && KL_EXTENT == 16000 &&
                   KL_SIZE_LEAST == 2 && KL_SIZE_MOST == 8192 && KL_FOV_LEAST == 10 &&
                   KL_FOV_MOST == 160,
               "the errors in this file spell these limits out");

static const char *add_word(Words *list, const char *word)
{
    if (list->count == WORD_LIMIT)
        return "no more than 32 of them";
    list->words[list->count++] = word;
    return NULL;
}

const char *options_read_pose(const char *text, size_t length, Pose *pose)
{
    if (!text_parse_pose(text, length, pose))
        return "five numbers, X Y Z YAW PITCH";
    for (int i = 0; i < 3; i++)
        if (wide_abs(pose->position.axis[i]) > FIXED16(KL_EXTENT))
            return "coordinates from -16000 to 16000";
    return wide_abs(pose->pitch) > FIXED16(90) ? "a pitch from -90 to 90" : NULL;
}

static const char *set_output(Options *options, const char *value)
{
    options->output = value;
    return NULL;
}

static const char *set_map(Options *options, const char *value)
{
    options->map = value;
    return NULL;
}

static const char *set_scale(Options *options, const char *value)
{
    Fixed16 scale;
    options->scale = value;
    return text_parse_number(value, strlen(value), &scale) && scale > 0
               ? NULL
               : "a number from 0.0001 to 32767";
}

static const char *set_up(Options *options, const char *value)
{
    options->up = value;
    return value[0] >= 'x' && value[0] <= 'z' && !value[1] ? NULL : "x, y or z";
}

static const char *set_iwad(Options *options, const char *value)
{
    options->iwad = value;
    return NULL;
}

static const char *set_wad_path(Options *options, const char *value)
{
    return add_word(&options->wad_paths, value);
}

static const char *set_small(Options *options, const char *value)
{
    (void)value;
    options->small = true;
    return NULL;
}

static bool read_size(TextSpan text, int32_t *width, int32_t *height)
{
    TextSpan first = text_take_until(&text, "xX");
    *width = read_count(first.start, first.length, KL_SIZE_LEAST, KL_SIZE_MOST);
    *height = read_count(text.start, text.length, KL_SIZE_LEAST, KL_SIZE_MOST);
    return *width && *height;
}

static const char *set_size(Options *options, const char *value)
{
    bool valid = read_size(text_span(value), &options->width, &options->height);
    return valid ? NULL : "WIDTHxHEIGHT, each from 2 to 8192";
}

static const char *set_mode(Options *options, const char *value)
{
    TextSpan rate = text_span(value), size = text_take_until(&rate, "@");
    options->mode_rate = read_count(rate.start, rate.length, 1, 1000);
    bool valid = read_size(size, &options->mode_width, &options->mode_height) &&
                 (options->mode_rate || !strchr(value, '@'));
    return valid ? NULL : "WIDTHxHEIGHT or WIDTHxHEIGHT@HERTZ, as kinlamp devices lists them";
}

static const char *set_card(Options *options, const char *value)
{
    options->card = value;
    return NULL;
}

static const char *set_connector(Options *options, const char *value)
{
    options->connector = value;
    return NULL;
}

static const char *set_vga(Options *options, const char *value)
{
    (void)value;
    options->vga = true;
    return NULL;
}

static const char *set_no_retrace(Options *options, const char *value)
{
    (void)value;
    options->skips_retrace = true;
    return NULL;
}

static const char *set_pose(Options *options, const char *value)
{
    options->has_pose = true;
    return options_read_pose(value, strlen(value), &options->pose);
}

static const char *set_fov(Options *options, const char *value)
{
    bool valid = text_parse_number(value, strlen(value), &options->fov) &&
                 options->fov >= FIXED16(KL_FOV_LEAST) && options->fov <= FIXED16(KL_FOV_MOST);
    return valid ? NULL : "degrees from 10 to 160";
}

static const char *set_do(Options *options, const char *value)
{
    return add_word(&options->scripts, value);
}

static const char *set_threads(Options *options, const char *value)
{
    options->threads = read_count(value, strlen(value), 1, KL_THREAD_LIMIT);
    return options->threads ? NULL : "a whole number from 1 to 256";
}

static const char *set_cpu(Options *options, const char *value)
{
    options->cpu = find_name(cpu_names, CPU_KINDS, value);
    return (int)options->cpu < CPU_KINDS ? NULL : "auto, scalar, avx2, avx512 or neon";
}

static const char *set_display(Options *options, const char *value)
{
    options->screen = find_name(screen_names, SCREEN_KINDS, value);
    return (int)options->screen < SCREEN_KINDS ? NULL : "auto, kms, window or terminal";
}

static const char *set_relight(Options *options, const char *value)
{
    (void)value;
    options->relights = true;
    return NULL;
}

static const char *set_tour(Options *options, const char *value)
{
    (void)value;
    options->tours = true;
    return NULL;
}

static const char *set_record(Options *options, const char *value)
{
    options->record = value;
    return NULL;
}

static const char *set_replay(Options *options, const char *value)
{
    options->replay = value;
    return NULL;
}

static const char *set_frames(Options *options, const char *value)
{
    options->frames = read_count(value, strlen(value), 1, INT16_MAX);
    return options->frames ? NULL : "a whole number from 1 to 32767";
}

static const char *set_rate(Options *options, const char *value)
{
    options->rate = read_count(value, strlen(value), 1, 1000);
    return options->rate ? NULL : "a whole number from 1 to 1000";
}

static const char *set_day(Options *options, const char *value)
{
    (void)value;
    options->shows_a_day = true;
    return NULL;
}

static const char *set_views(Options *options, const char *value)
{
    options->views = value;
    return NULL;
}

static const char *set_json(Options *options, const char *value)
{
    (void)value;
    options->json = true;
    return NULL;
}

static const char *set_help(Options *options, const char *value)
{
    (void)value;
    options->command = COMMAND_HELP;
    return NULL;
}

static const char *set_version(Options *options, const char *value)
{
    (void)value;
    options->command = COMMAND_VERSION;
    return NULL;
}

const Option option_table[OPTION_COUNT] = {
    {"output", 'o', "FILE", BAKE | SHOT, set_output,
     "where bake and shot write; %04d makes shot a series"},
    {"map", 0, "NAME", ALL, set_map, "which level of an archive"},
    {"iwad", 0, "FILE", ALL, set_iwad, "the Doom WAD that has a level's textures"},
    {"wad-path", 0, "DIR", ALL, set_wad_path, "one more place to look for textures"},
    {"scale", 0, "UNITS", ALL, set_scale, "for each unit of a model; 32 is a metre"},
    {"up", 0, "AXIS", ALL, set_up, "which of a model's x, y and z is up"},
    {"small", 0, NULL, BAKE, set_small, "bake with less detail, for machines with little memory"},
    {"size", 0, "WxH", DRAWING, set_size, "frame size; by default the display's, or 1920x1080"},
    {"vga", 0, NULL, DRAWING, set_vga, "320x200, tall pixels and a 6-bit palette, as on DOS"},
    {"no-retrace", 0, NULL, WALK, set_no_retrace, "on DOS, show a frame as soon as it is drawn"},
    {"pose", 0, "POSE", DRAWING, set_pose, "the eye, as \"X Y Z YAW PITCH\"; Z is up"},
    {"fov", 0, "DEGREES", DRAWING, set_fov, "horizontal; by default it widens with the screen"},
    {"do", 0, "COMMANDS", DRAWING, set_do, "console commands, such as \"view unlit; wait 1\""},
    {"tour", 0, NULL, DRAWING, set_tour, "walk unattended, in a loop, until a key is pressed"},
    {"record", 0, "FILE", WALK, set_record, "write the walk to a file"},
    {"replay", 0, "FILE", DRAWING, set_replay, "walk as a recording did"},
    {"frames", 0, "N", SHOT, set_frames, "in a series; by default all of the replay or the lap"},
    {"rate", 0, "N", SHOT, set_rate, "frames a second in a series; by default 30"},
    {"day", 0, NULL, SHOT, set_day, "the sun goes once round in a series, or in 240 frames"},
    {"threads", 0, "N", ALL, set_threads, "by default all useful cores"},
    {"cpu", 0, "KERNEL", ALL, set_cpu, "scalar, avx2, avx512 or neon; by default the best here"},
    {"display", 0, "KIND", WALK, set_display, "auto, kms, window or terminal"},
    {"card", 0, "CARD", WALK, set_card, "such as 1 or /dev/dri/card1; by default each is tried"},
    {"connector", 0, "NAME", WALK, set_connector, "such as HDMI-A-1"},
    {"mode", 0, "WxH[@HZ]", WALK, set_mode, "of the screen; by default the console's"},
    {"views", 0, "FILE", BENCH, set_views, "one pose a line; by default a turn at the start"},
    {"relight", 0, NULL, BENCH, set_relight, "change every lamp before each frame"},
    {"json", 0, NULL, BENCH | INFO, set_json, "print results as JSON"},
    {"help", 'h', NULL, ALL, set_help, "print this"},
    {"version", 0, NULL, ALL, set_version, "print the version"},
};
