/* `kinlamp --help`. */
#include <stdio.h>

#include "app/commands/options.h"

enum { HELP_COLUMN = 24 };

void options_print_help(void)
{
    printf("Usage:\n"
           "  kinlamp [LEVEL]                  walk it; with no LEVEL, the bundled one\n"
           "  kinlamp bake SOURCE -o OUT.kin   compile a level\n"
           "  kinlamp shot [LEVEL] -o OUT.png  draw a frame or a series; also .ppm, .pcx\n"
           "  kinlamp bench [LEVEL]            time frames without a display\n"
           "  kinlamp info [LEVEL]             say what is in it\n"
           "  kinlamp devices                  list screens and input devices\n\n"
           "LEVEL is a .kin file, or a source such as a Quake .map, which is baked once.\n\n"
           "Options:\n");
    for (const Option *option = option_table; option < option_table + OPTION_COUNT; option++) {
        int column = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
        column += printf("--%s %s", option->name, option->value ? option->value : "");
        printf("%*s%s\n", HELP_COLUMN - column, "", option->help);
    }
    printf("%s",
           "\nExamples:\n"
           "  kinlamp --tour\n"
           "  kinlamp mine.map --wad-path wads\n"
           "  kinlamp pak0.pak --map e1m1\n"
           "  kinlamp shot --do \"sun 17:30\" --size 1280x720 -o evening.png\n"
           "  kinlamp shot --day --frames 24 --vga -o hour%02d.png\n"
           "  kinlamp shot --tour --frames 90 --size 640x360 -o tour%04d.png\n"
           "  kinlamp --do \"hold forward 1; pose; readout; quit\"\n"
           "\nW A S D and the arrows move, E uses, F1 lists the other keys, and Esc quits.\n");
}
