#include "app/linux/viewer/arguments.h"

#include <getopt.h>
#include <string.h>

#include "app/platform/message.h"

/* What getopt_long returns: CODE_OPERAND, a letter, or CODE_FIRST_ROW plus a row of option_table.
 */
enum { CODE_OPERAND = 1, CODE_FIRST_ROW = 256 };

typedef struct GetoptTables {
    char letters[2 * OPTION_COUNT + 3];
    struct option names[OPTION_COUNT + 1];
} GetoptTables;

static GetoptTables describe_table(void)
{
    GetoptTables syntax = {.letters =
                               "-:"}; /* operands come in order, and errors are ours to print */
    char *next = syntax.letters + strlen(syntax.letters);
    for (int i = 0; i < OPTION_COUNT; i++) {
        const Option *option = &option_table[i];
        int value = option->value ? required_argument : no_argument;
        syntax.names[i] = (struct option){option->name, value, NULL, CODE_FIRST_ROW + i};
        if (option->letter)
            *next++ = option->letter;
        if (option->letter && option->value)
            *next++ = ':';
    }
    return syntax;
}

static const Option *find_option(int code)
{
    for (int i = 0; i < OPTION_COUNT; i++)
        if (code == CODE_FIRST_ROW + i || (code && code == option_table[i].letter))
            return &option_table[i];
    return NULL;
}

static bool take(Options *options, int code, const char *argument)
{
    if (code == CODE_OPERAND)
        return options_add_operand(options, optarg);
    const Option *option = find_option(code);
    if (option)
        return options_set(options, option, optarg);
    option = find_option(optopt);
    if (option)
        message_error("--%s: expected %s", option->name,
                      option->value ? option->value : "no value");
    else
        message_error("'%s' is not an option; see kinlamp --help", argument);
    return false;
}

bool arguments_read(Options *options, int argc, char **argv)
{
    *options = (Options){0};
    GetoptTables syntax = describe_table();
    while (optind < argc) {
        const char *argument = argv[optind];
        int code = getopt_long(argc, argv, syntax.letters, syntax.names, NULL);
        if (code == -1)
            break;
        if (!take(options, code, argument))
            return false;
    }
    for (int i = optind; i < argc; i++) /* the operands after -- */
        if (!options_add_operand(options, argv[i]))
            return false;
    return options_finish(options);
}
