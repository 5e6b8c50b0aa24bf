#include "app/dos/viewer/arguments.h"

#include <string.h>

#include "app/platform/message.h"

/* Sets `value` if it is part of the argument, as in --fov=90 and -oOUT. */
static const Option *find_option(const char *argument, const char **value)
{
    bool is_long = argument[1] == '-';
    const char *name = argument + 2;
    size_t length = strcspn(name, "=");
    *value = !is_long ? (*name ? name : NULL) : name[length] ? name + length + 1 : NULL;
    for (const Option *option = option_table; option < option_table + OPTION_COUNT; option++)
        if (is_long ? strncmp(option->name, name, length) == 0 && !option->name[length]
                    : option->letter == argument[1])
            return option;
    return NULL;
}

/* Moves `next` past a value that stands apart. */
static bool take_option(Options *options, const char *argument, char ***next)
{
    const char *value;
    const Option *option = find_option(argument, &value);
    if (!option) {
        message_error("'%s' is not an option; see kinlamp --help", argument);
        return false;
    }
    if (option->value && !value && **next)
        value = *(*next)++;
    if (!option->value == !value)
        return options_set(options, option, value);
    message_error("--%s: expected %s", option->name, option->value ? option->value : "no value");
    return false;
}

bool dos_arguments_read(Options *options, char **arguments)
{
    *options = (Options){0};
    bool only_operands = false;
    for (char **next = arguments; *next;) {
        const char *argument = strcmp(*next, "/?") == 0 ? "--help" : *next;
        bool is_option = !only_operands && argument[0] == '-' && argument[1];
        next++;
        if (is_option && strcmp(argument, "--") == 0)
            only_operands = true;
        else if (is_option ? !take_option(options, argument, &next)
                           : !options_add_operand(options, argument))
            return false;
    }
    return options_finish(options);
}
