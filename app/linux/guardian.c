#include "app/linux/guardian.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGQUIT};
enum { CRASH_COUNT = sizeof CRASHES / sizeof *CRASHES };

/* Static, because a signal handler has no other way to find it. */
static struct {
    pid_t process;
    int lifeline; /* a pipe to the guardian, which only ever closes */
    RestoreFunction *restore;
    void *context;
    struct sigaction before[CRASH_COUNT];
} guardian;

/* Its own name and process group keep it from `killall kinlamp` and `kill -9 %1`. It stays in the
 * session, because an ordinary user may configure only a controlling terminal. */
static _Noreturn void stand_guard(int lifeline)
{
    setpgid(0, 0);
    prctl(PR_SET_NAME, "tty-guardian");
    char nothing;
    while (read(lifeline, &nothing, 1) < 0 && errno == EINTR) {
    }
    guardian.restore(guardian.context);
    _exit(0);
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
    guardian.lifeline = ends[1];
    guardian.restore = restore;
    guardian.context = context;

    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    guardian.process = fork();
    if (guardian.process <= 0)
        close(ends[1]);
    if (guardian.process == 0)
        stand_guard(ends[0]);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    close(ends[0]);
    if (guardian.process < 0)
        return false;

    struct sigaction crash = {.sa_handler = finish_and_crash, .sa_mask = all};
    for (int i = 0; i < CRASH_COUNT; i++)
        sigaction(CRASHES[i], &crash, &guardian.before[i]);
    return true;
}

void guardian_finish(void)
{
    for (int i = 0; i < CRASH_COUNT; i++)
        sigaction(CRASHES[i], &guardian.before[i], NULL);
    close(guardian.lifeline);
    int status;
    if (waitpid(guardian.process, &status, 0) < 0 || !WIFEXITED(status))
        guardian.restore(guardian.context); /* someone has killed it */
}
