#include "app/linux/baker_call.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/linux/installed.h"
#include "app/message.h"

bool baker_call_prepare(BakerCall *call, const char *source, const SourceOptions *options)
{
    call->source = source;
    call->options = options;
    if (installed_baker(call->baker))
        return true;
    message_error("%s: this kinlamp has no kinlamp-bake; bake it elsewhere and open the .kin file",
                  source);
    return false;
}

static const char **add_option(const char **next, const char *name, const char *value)
{
    *next++ = name;
    *next++ = value;
    return next;
}

__attribute__((noreturn)) static void become_baker(const BakerCall *call, const char *output,
                                                   bool for_cache)
{
    enum { OTHER_ARGUMENTS_MOST = 24 };
    const SourceOptions *options = call->options;
    char threads[sizeof "-2147483648"];
    snprintf(threads, sizeof threads, "%d", options->threads);

    const char *arguments[OTHER_ARGUMENTS_MOST + 2 * options->wad_path_count];
    arguments[0] = call->baker;
    const char **next = add_option(arguments + 1, "-o", output);
    for (int i = 0; i < options->wad_path_count; i++)
        next = add_option(next, "--wad-path", options->wad_paths[i]);
    if (options->map)
        next = add_option(next, "--map", options->map);
    if (options->iwad)
        next = add_option(next, "--iwad", options->iwad);
    if (options->scale)
        next = add_option(next, "--scale", options->scale);
    if (options->up)
        next = add_option(next, "--up", options->up);
    if (options->threads)
        next = add_option(next, "--threads", threads);
    if (options->small)
        *next++ = "--small";
    if (for_cache)
        *next++ = "--for-cache";
    *add_option(next, "--", call->source) = NULL;

    prctl(PR_SET_PDEATHSIG, SIGTERM); /* it must not bake on if the player is killed */
    execv(call->baker, (char *const *)arguments);
    message_error("%s: cannot start it: %s", call->baker, strerror(errno));
    _exit(EXIT_FAILURE);
}

bool baker_call_run(const BakerCall *call, const char *output, bool for_cache)
{
    signal(SIGCHLD, SIG_DFL); /* if it were inherited as ignored, the status would be lost */
    pid_t child = fork();
    if (child == 0)
        become_baker(call, output, for_cache);
    int status = 0;
    if (child < 0 || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) {
        message_error("%s: cannot start it: %s", call->baker, strerror(errno));
        return false;
    }
    if (WIFSIGNALED(status))
        message_error("%s: the baker died (%s); %s", call->source, strsignal(WTERMSIG(status)),
                      WTERMSIG(status) == SIGKILL ? "memory may have run out"
                                                  : "if nobody stopped it, that is a bug");
    else if (WEXITSTATUS(status) > EXIT_FAILURE)
        message_error("%s: the baker failed with status %d", call->source, WEXITSTATUS(status));
    return status == 0;
}
