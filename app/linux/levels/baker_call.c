#include "app/linux/levels/baker_call.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/linux/os/installed.h"

#define MEMORY_PATH "/proc/self/fd/3"
enum { MEMORY_FILE = 3, OTHER_ARGUMENTS_MOST = 26, NUMBER_SIZE = sizeof "-2147483648" };

const char *baker_call_prepare(BakerCall *call, const char *source, const SourceOptions *options)
{
    call->source = source;
    call->options = options;
    return installed_baker(call->baker)
               ? NULL
               : "this kinlamp has no kinlamp-bake, so it opens only .kin files; " HOW_TO_BAKE;
}

static const char **add_option(const char **next, const char *name, const char *value)
{
    if (value) {
        *next++ = name;
        *next++ = value;
    }
    return next;
}

static const char **add_switch(const char **next, const char *name, bool is_on)
{
    *next = name;
    return next + is_on;
}

/* The baker starts with default signal handling, whatever the player has blocked or ignored.
 * Returns 0 or an errno. */
static int spawn(pid_t *baker, const char **arguments, const BakeRequest *request)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    int error = 0;
    if (request->is_in_background) {
        error |= posix_spawn_file_actions_adddup2(&files, request->inputs_file, STDOUT_FILENO);
        error |= posix_spawn_file_actions_adddup2(&files, request->messages_file, STDERR_FILENO);
    }
    if (!request->output)
        error |= posix_spawn_file_actions_adddup2(&files, request->memory_file, MEMORY_FILE);

    posix_spawnattr_t attributes;
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_init(&attributes);
    /* Ctrl+Z must miss a bake in the background. A child that stops before it has started its
     * program holds up its parent, and the player would then never give the screen back. */
    if (request->is_in_background)
        sigaddset(&signals, SIGTSTP);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGTERM);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                 (request->is_in_background ? POSIX_SPAWN_SETPGROUP : 0));

    signal(SIGCHLD, SIG_DFL); /* if it were inherited as ignored, the status would be lost */
    error = error
                ? EMFILE
                : posix_spawn(baker, *arguments, &files, &attributes, (char **)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

pid_t baker_call_start(const BakerCall *call, const BakeRequest *request,
                       char fault[BAKER_FAULT_SIZE])
{
    const SourceOptions *options = call->options;
    char threads[NUMBER_SIZE], parent[NUMBER_SIZE];
    snprintf(threads, sizeof threads, "%d", options->threads);
    snprintf(parent, sizeof parent, "%d", getpid());

    const char *arguments[OTHER_ARGUMENTS_MOST + 2 * options->wad_path_count];
    arguments[0] = call->baker;
    const char **next =
        add_option(arguments + 1, "-o", request->output ? request->output : MEMORY_PATH);
    for (int i = 0; i < options->wad_path_count; i++)
        next = add_option(next, "--wad-path", options->wad_paths[i]);
    next = add_option(next, "--map", options->map);
    next = add_option(next, "--iwad", options->iwad);
    next = add_option(next, "--scale", options->scale);
    next = add_option(next, "--up", options->up);
    next = add_option(next, "--threads", options->threads ? threads : NULL);
    next = add_option(next, "--parent", parent);
    next = add_option(next, "--entry", request->entry);
    next = add_switch(next, "--small", options->small);
    next = add_switch(next, "--rough", request->kind == BAKE_ROUGH);
    next = add_switch(next, "--for-cache", request->kind == BAKE_FOR_CACHE);
    next = add_switch(next, "--background", request->is_in_background);
    *add_option(next, "--", call->source) = NULL;

    pid_t baker = 0;
    int error = spawn(&baker, arguments, request);
    if (error)
        snprintf(fault, BAKER_FAULT_SIZE, "cannot start the baker: %s", strerror(error));
    return error ? 0 : baker;
}

bool baker_call_finish(pid_t baker, char fault[BAKER_FAULT_SIZE])
{
    int status = 0;
    *fault = '\0';
    TEMP_FAILURE_RETRY(waitpid(baker, &status, 0));
    if (WIFSIGNALED(status))
        snprintf(fault, BAKER_FAULT_SIZE, "the baker died (%s); %s", strsignal(WTERMSIG(status)),
                 WTERMSIG(status) == SIGKILL ? "memory may have run out"
                                             : "if nobody stopped it, that is a bug");
    else if (WEXITSTATUS(status) > EXIT_FAILURE)
        snprintf(fault, BAKER_FAULT_SIZE, "the baker failed with status %d", WEXITSTATUS(status));
    return status == 0;
}

void baker_call_cancel(pid_t baker)
{
    kill(baker, SIGTERM);
    kill(baker, SIGCONT); /* in case it has been stopped */
    TEMP_FAILURE_RETRY(waitpid(baker, NULL, 0));
}
