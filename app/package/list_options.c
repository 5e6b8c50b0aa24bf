/* list-options COMMAND...: prints the program's option table for describe.py. Each row has a name,
 * a letter, a value, the words that the value may be, the commands that take it, and its help. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/commands/options.h"

/* An option that refuses a value says what it expects, and so names its choices. */
static void print_choices(const Option *option)
{
    Options options = {0};
    const char *expected = option->set(&options, "");
    char *words = strdup(expected ? expected : ""), *rest = words;
    for (const char *word; (word = strsep(&rest, " ,"));)
        if (islower((unsigned char)*word) && !option->set(&options, word))
            printf("%s ", word);
    free(words);
}

/* Whether a command takes an option. A name that is no command stands for a level to walk. */
static bool takes(const char *command, const Option *option)
{
    Options options = {0};
    return options_add_operand(&options, command) && option->commands >> options.command & 1;
}

int main(int argc, char **argv)
{
    for (const Option *option = option_table; option < option_table + OPTION_COUNT; option++) {
        printf("%s\t%.1s\t%s\t", option->name, &option->letter, option->value ? option->value : "");
        print_choices(option);
        printf("\t");
        for (int i = 1; i < argc; i++)
            if (takes(argv[i], option))
                printf("%s ", argv[i]);
        printf("\t%s\n", option->help);
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
