#include "app/linux/seat/guardian.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/linux/os/signals.h"

static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGQUIT};
enum { CRASH_COUNT = sizeof CRASHES / sizeof *CRASHES, POLL_INTERVAL_MS = 500 };

/* Static, because a signal handler has no other way to find it. */
static struct {
    pid_t process;
    int pipe_end; /* this process's end of a pipe between the two, which only ever closes */
    int status;   /* the file /proc/PID/stat of the guarded process */
    RestoreFunction *restore;
    void *context;
    struct sigaction before[CRASH_COUNT];
} guardian;

/* Nothing tells a process that its parent has had SIGSTOP. */
static bool is_stopped(void)
{
    char line[64] = "";
    const char *name_end =
        pread(guardian.status, line, sizeof line - 1, 0) > 0 ? strrchr(line, ')') : NULL;
    return name_end && strncmp(name_end, ") T", 3) == 0;
}

static void *wait_and_restore(void *unused)
{
    (void)unused;
    struct pollfd closed = {.fd = guardian.pipe_end, .events = POLLIN};
    while (poll(&closed, 1, POLL_INTERVAL_MS) <= 0 && !is_stopped()) {
    }
    guardian.restore(guardian.context);
    _exit(0);
}

/* A signal that is meant for the program must miss the guardian. Its own process group keeps it
 * from `kill -9 %1`, and its own name from killall. pidof and `pkill -f` go by the program's file
 * and arguments, which a process no longer shows once its first thread has ended. It stays in the
 * session, because an ordinary user may configure only a controlling terminal. */
static void stand_guard(int pipe_end)
{
    guardian.pipe_end = pipe_end;
    setpgid(0, 0);
    prctl(PR_SET_NAME, "tty-guardian");
    pthread_t thread;
    if (pthread_create(&thread, NULL, wait_and_restore, NULL) == 0)
        syscall(SYS_exit, 0); /* pthread_exit() would need libgcc_s */
    wait_and_restore(NULL);
}

/* The guardian would restore without this, but in a race with the shell's report of the crash. */
static void finish_and_crash(int number)
{
    guardian_finish();
    raise(number);
}

bool guardian_start(RestoreFunction *restore, void *context)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    guardian.pipe_end = ends[1];
    guardian.restore = restore;
    guardian.context = context;
    guardian.status = open("/proc/self/stat", O_RDONLY | O_CLOEXEC);

    sigset_t before = signals_block_all();
    guardian.process = fork();
    if (guardian.process <= 0)
        close(ends[1]);
    if (guardian.process == 0)
        stand_guard(ends[0]);
    signals_restore(&before);
    close(ends[0]);
    close(guardian.status);
    if (guardian.process < 0)
        return false;

    struct sigaction crash = {.sa_handler = finish_and_crash};
    sigfillset(&crash.sa_mask);
    for (int i = 0; i < CRASH_COUNT; i++)
        sigaction(CRASHES[i], &crash, &guardian.before[i]);
    return true;
}

void guardian_finish(void)
{
    for (int i = 0; i < CRASH_COUNT; i++)
        sigaction(CRASHES[i], &guardian.before[i], NULL);
    close(guardian.pipe_end);
    int status;
    if (waitpid(guardian.process, &status, 0) < 0 || !WIFEXITED(status))
        guardian.restore(guardian.context); /* someone has killed the guardian */
}
