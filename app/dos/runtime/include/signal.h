#pragma once

#define SIGFPE 0 /* each is the number of the processor's exception */
#define SIGILL 6
#define SIGSEGV 13

/* The handler must not return. */
void (*signal(int number, void (*handler)(int)))(int);
