#include "app/dos/viewer/crash.h"

#include <signal.h>
#include <stdlib.h>

#include "app/commands/options.h"
#include "app/platform/message.h"

static void report(int number)
{
    message_error("stopped by %s, which is a bug", number == SIGFPE   ? "a failed division"
                                                   : number == SIGILL ? "an unknown instruction"
                                                                      : "a stray address");
    exit(STATUS_FAILED);
}

void crash_report_begin(void)
{
    signal(SIGFPE, report);
    signal(SIGILL, report);
    signal(SIGSEGV, report);
}
