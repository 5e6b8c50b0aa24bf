#include "app/linux/levels/reloader.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <unistd.h>

#include "app/linux/levels/file_watch.h"
#include "app/linux/levels/level_cache.h"
#include "app/linux/os/clock.h"
#include "app/linux/os/threads.h"
#include "app/platform/message.h"

/* An error waits this long before it is shown, since its file may be only half saved. */
enum { GRACE_MS = 200, FOREVER = -1 };

struct Reloader {
    const char *path;
    SourceOptions options;
    pthread_t thread;
    int closing; /* an eventfd, readable once the thread is to end */
    pthread_mutex_t lock;
    ReloadStatus status; /* under the lock */

    /* Only the thread uses the rest. */
    FileWatch watch;
    BakeInputs inputs; /* of the last bake, or those that a running bake has read so far */
    char error[RELOAD_STATUS_TEXT_SIZE];
};

typedef enum ReloadOutcome {
    OUTCOME_GOOD,
    OUTCOME_FAILED,
    OUTCOME_OUTDATED,
    OUTCOME_CLOSING
} ReloadOutcome;

/* Leaves a status for reloader_take(). Takes ownership of `level`, which may be NULL. */
static void publish(Reloader *reloader, ReloadProgress progress, const LevelSource *level,
                    const char *text)
{
    LevelSource untaken = {0};
    pthread_mutex_lock(&reloader->lock);
    ReloadStatus *status = &reloader->status;
    status->progress = progress;
    message_escape(status->text, sizeof status->text, text, ESCAPE_TERMINAL);
    if (level) {
        untaken = status->level;
        status->level = *level;
    }
    pthread_mutex_unlock(&reloader->lock);
    level_source_close(&untaken);
}

static ReloadOutcome fail(Reloader *reloader, const char *fault)
{
    snprintf(reloader->error, sizeof reloader->error, "%s: %s",
             reloader->path ? basename(reloader->path) : "the bundled level", fault);
    return OUTCOME_FAILED;
}

/* The inputs begin with the source as the user names it, which may be a link or may be missing. */
static void restart_inputs(Reloader *reloader)
{
    bake_inputs_free(&reloader->inputs);
    if (reloader->path)
        bake_inputs_add(&reloader->inputs, reloader->path);
}

/* Watches first and looks second, so that no save falls between the two. */
static bool is_up_to_date(Reloader *reloader, bool was_reading)
{
    if (!file_watch_add(&reloader->watch, &reloader->inputs)) {
        pthread_mutex_lock(&reloader->lock);
        reloader->status.cannot_watch = true;
        pthread_mutex_unlock(&reloader->lock);
    }
    return (was_reading ? bake_inputs_untouched : bake_inputs_unchanged)(&reloader->inputs);
}

/* Returns OUTCOME_GOOD once the baker's pipe `file`, which may be -1, is readable, or after
 * `milliseconds`. Returns sooner if an input changes or the reloader is closed. */
static ReloadOutcome wait_for_event(Reloader *reloader, int file, int milliseconds)
{
    struct pollfd events[] = {{.fd = reloader->closing, .events = POLLIN},
                              {.fd = file, .events = POLLIN},
                              {.fd = reloader->watch.file, .events = POLLIN}};
    for (int64_t start = clock_now();;) {
        int left = milliseconds - (int)((clock_now() - start) / MILLISECOND);
        if (milliseconds != FOREVER && left <= 0)
            return OUTCOME_GOOD;
        poll(events, 3, milliseconds == FOREVER ? FOREVER : left);
        if (events[0].revents)
            return OUTCOME_CLOSING;
        if (events[1].revents)
            return OUTCOME_GOOD;
        if (events[2].revents && file_watch_read(&reloader->watch) &&
            !is_up_to_date(reloader, file >= 0))
            return OUTCOME_OUTDATED;
    }
}

/* Reads the baker's list of inputs until it exits. Cancels it if an input changes or the reloader
 * is closed. */
static ReloadOutcome collect_inputs(Reloader *reloader, pid_t baker, int inputs_file)
{
    char records[1 << 16];
    ReloadOutcome outcome;
    ssize_t size;
    while ((outcome = wait_for_event(reloader, inputs_file, FOREVER)) == OUTCOME_GOOD &&
           (size = read(inputs_file, records, sizeof records)) > 0)
        bake_inputs_append(&reloader->inputs, records, size);
    if (outcome != OUTCOME_GOOD) {
        baker_call_cancel(baker);
        return outcome;
    }
    char fault[BAKER_FAULT_SIZE];
    bool is_baked = baker_call_finish(baker, fault);
    return !is_up_to_date(reloader, true) ? OUTCOME_OUTDATED
           : is_baked                     ? OUTCOME_GOOD
           : *fault                       ? fail(reloader, fault)
                                          : OUTCOME_FAILED;
}

static ReloadOutcome run_baker(Reloader *reloader, const BakerCall *call, BakeRequest request)
{
    int ends[2];
    if (request.memory_file < 0 || request.messages_file < 0 || pipe2(ends, O_CLOEXEC) != 0)
        return fail(reloader, strerror(errno));
    request.inputs_file = ends[1];
    restart_inputs(reloader); /* first, so that any save after the baker starts is seen as one */
    char fault[BAKER_FAULT_SIZE];
    pid_t baker = baker_call_start(call, &request, fault);
    close(ends[1]);
    ReloadOutcome outcome =
        baker ? collect_inputs(reloader, baker, ends[0]) : fail(reloader, fault);
    close(ends[0]);
    return outcome;
}

static ReloadOutcome publish_baked(Reloader *reloader, const BakeRequest *request)
{
    LevelSource level;
    const char *fault = level_source_read_memory(&level, request->memory_file, request->entry);
    if (fault)
        return fail(reloader, fault);
    publish(reloader, request->kind == BAKE_ROUGH ? RELOAD_ROUGH : RELOAD_DONE, &level, "");
    return OUTCOME_GOOD;
}

/* Takes the baker's last line as the error, without the program's name and the file's folders. */
static void read_error(Reloader *reloader, int messages_file)
{
    char text[4 * PATH_MAX];
    ssize_t size = pread(messages_file, text, sizeof text - 1, 0);
    text[size > 0 ? size - 1 : 0] = '\0';
    const char *line = strrchr(text, '\n');
    line = line ? line + 1 : text;
    line += strncmp(line, "kinlamp: ", strlen("kinlamp: ")) == 0 ? strlen("kinlamp: ") : 0;
    const char *slash = memrchr(line, '/', strcspn(line, ":"));
    snprintf(reloader->error, sizeof reloader->error, "%.*s", RELOAD_STATUS_TEXT_SIZE - 1,
             slash   ? slash + 1
             : *line ? line
                     : "the baker failed");
}

static ReloadOutcome bake(Reloader *reloader, const BakerCall *call, BakeKind kind,
                          const char *entry)
{
    BakeRequest request = {kind, .memory_file = memfd_create("level", MFD_CLOEXEC), entry,
                           .is_in_background = true,
                           .messages_file = memfd_create("messages", MFD_CLOEXEC)};
    *reloader->error = '\0';
    ReloadOutcome outcome = run_baker(reloader, call, request);
    if (outcome == OUTCOME_GOOD)
        outcome = publish_baked(reloader, &request);
    else if (!*reloader->error)
        read_error(reloader, request.messages_file);
    close(request.memory_file);
    close(request.messages_file);
    return outcome;
}

/* Publishes a level that needed no bake, unless there is a `fault`. Takes ownership of `level`. */
static ReloadOutcome publish_unbaked(Reloader *reloader, LevelSource *level, const char *fault)
{
    bake_inputs_append(&reloader->inputs, level->inputs.bytes, level->inputs.size);
    if (fault)
        level_source_close(level);
    else
        publish(reloader, RELOAD_DONE, level, "");
    return !is_up_to_date(reloader, fault) ? OUTCOME_OUTDATED
           : fault                         ? fail(reloader, fault)
                                           : OUTCOME_GOOD;
}

static ReloadOutcome reload(Reloader *reloader)
{
    LevelSource level = {0};
    restart_inputs(reloader);
    if (!level_source_needs_baking(reloader->path))
        return publish_unbaked(reloader, &level,
                               level_source_read_kin(&level, reloader->path, &reloader->options));
    BakerCall call;
    const char *fault = baker_call_prepare(&call, reloader->path, &reloader->options);
    char entry[PATH_MAX];
    bool has_cache = !fault && !level_cache_entry(entry, &call);
    if (fault || (has_cache && level_source_read_fresh(&level, entry)))
        return publish_unbaked(reloader, &level, fault);

    publish(reloader, RELOAD_BAKING, NULL, "");
    ReloadOutcome outcome = bake(reloader, &call, BAKE_ROUGH, NULL);
    return outcome == OUTCOME_GOOD ? bake(reloader, &call, BAKE_FOR_CACHE, has_cache ? entry : NULL)
                                   : outcome;
}

static void *run_thread(void *context)
{
    Reloader *reloader = context;
    ReloadOutcome outcome =
        reloader->inputs.size && is_up_to_date(reloader, false) ? OUTCOME_GOOD : OUTCOME_OUTDATED;
    while (outcome != OUTCOME_CLOSING) {
        if (outcome == OUTCOME_OUTDATED)
            outcome = reload(reloader);
        else if (outcome == OUTCOME_GOOD)
            outcome = wait_for_event(reloader, -1, FOREVER);
        else if ((outcome = wait_for_event(reloader, -1, GRACE_MS)) == OUTCOME_GOOD)
            publish(reloader, RELOAD_FAILED, NULL, reloader->error);
    }
    return NULL;
}

static void release(Reloader *reloader)
{
    level_source_close(&reloader->status.level);
    bake_inputs_free(&reloader->inputs);
    file_watch_close(&reloader->watch);
    close(reloader->closing);
    free(reloader);
}

Reloader *reloader_open(const char *path, const SourceOptions *options, const BakeInputs *known)
{
    Reloader *reloader = malloc(sizeof *reloader);
    if (!reloader)
        return NULL;
    *reloader = (Reloader){path, *options, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (known->size)
        restart_inputs(reloader);
    bake_inputs_append(&reloader->inputs, known->bytes, known->size);
    file_watch_open(&reloader->watch);
    reloader->closing = eventfd(0, EFD_CLOEXEC);
    int error =
        reloader->closing < 0 ? errno : thread_start(&reloader->thread, run_thread, reloader);
    if (!error)
        return reloader;
    release(reloader);
    errno = error;
    return NULL;
}

ReloadStatus reloader_take(Reloader *reloader)
{
    ReloadStatus status = {0};
    if (pthread_mutex_trylock(&reloader->lock) == 0) {
        status = reloader->status;
        reloader->status = (ReloadStatus){0};
        pthread_mutex_unlock(&reloader->lock);
    }
    return status;
}

void reloader_close(Reloader *reloader)
{
    if (!reloader)
        return;
    eventfd_write(reloader->closing, 1);
    pthread_join(reloader->thread, NULL);
    release(reloader);
}
