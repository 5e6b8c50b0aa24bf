#include "app/linux/os/signals.h"

#include <sys/signalfd.h>
#include <unistd.h>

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
    sigemptyset(&signals->caught);
    pthread_sigmask(SIG_BLOCK, NULL, &signals->before);
    signals->file = signalfd(-1, &signals->caught, SFD_NONBLOCK | SFD_CLOEXEC);
    return signals->file >= 0;
}

void signals_catch(Signals *signals, int number)
{
    sigaddset(&signals->caught, number);
    pthread_sigmask(SIG_BLOCK, &signals->caught, NULL);
    signalfd(signals->file, &signals->caught, 0);
}

int signals_next(const Signals *signals)
{
    struct signalfd_siginfo info;
    return read(signals->file, &info, sizeof info) == sizeof info ? (int)info.ssi_signo : 0;
}

void signals_close(const Signals *signals)
{
    while (signals_next(signals)) {
    }
    close(signals->file);
    signals_restore(&signals->before);
}
