#include "app/linux/os/signals.h"

#include <pthread.h>
#include <sys/signalfd.h>
#include <unistd.h>

static pthread_t reader; /* static, because a signal handler has no other way to find it */

sigset_t signals_block_all(void)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    return before;
}

void signals_restore(const sigset_t *before)
{
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

bool signals_is_ignored(int number)
{
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

bool signals_open(Signals *signals)
{
    reader = pthread_self();
    sigemptyset(&signals->caught);
    pthread_sigmask(SIG_BLOCK, NULL, &signals->before);
    signals->file = signalfd(-1, &signals->caught, SFD_NONBLOCK | SFD_CLOEXEC);
    return signals->file >= 0;
}

/* Runs in a thread of the program's own, which has not blocked the signal. If the program has
 * unblocked it in the reader, it is blocked there again, or it would come here for ever. */
static void send_to_reader(int number, siginfo_t *info, void *context)
{
    (void)info;
    if (pthread_equal(pthread_self(), reader))
        sigaddset(&((ucontext_t *)context)->uc_sigmask, number);
    pthread_kill(reader, number);
}

void signals_catch(Signals *signals, int number)
{
    if (sigismember(&signals->caught, number))
        return;
    sigaddset(&signals->caught, number);
    pthread_sigmask(SIG_BLOCK, &signals->caught, NULL);
    signalfd(signals->file, &signals->caught, 0);
    const struct sigaction action = {.sa_sigaction = send_to_reader,
                                     .sa_flags = SA_SIGINFO | SA_RESTART};
    sigaction(number, &action, &signals->actions_before[number]);
}

int signals_next(const Signals *signals)
{
    struct signalfd_siginfo info;
    return read(signals->file, &info, sizeof info) == sizeof info ? (int)info.ssi_signo : 0;
}

void signals_close(const Signals *signals)
{
    for (int number = 1; number < NSIG; number++)
        if (sigismember(&signals->caught, number) == 1)
            sigaction(number, &signals->actions_before[number], NULL);
    while (signals_next(signals)) {
    }
    close(signals->file);
    signals_restore(&signals->before);
}
