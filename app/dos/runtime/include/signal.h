#pragma once

/* The first three are the numbers of the processor's exceptions. */
#define SIGFPE 0
#define SIGILL 6
#define SIGSEGV 13
#define SIGABRT 15

#define SIG_DFL ((void (*)(int))0)

/* If a handler returns from an exception, the program ends. */
void (*signal(int number, void (*handler)(int)))(int);
int raise(int number);
