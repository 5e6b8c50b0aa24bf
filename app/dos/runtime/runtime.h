/* The DOS runtime: start-up code and a small C library, with DJGPP's names, for the toolchain that
 * has none. This header is for the runtime's own files; include/ is for programs. */
#pragma once

/* What DJGPP's DOS stub, at the front of the EXE, tells the program. */
typedef struct StubInfo {
    char unused[32];
    unsigned short buffer_size, buffer_selector, buffer_segment, psp_selector;
} StubInfo;

/* Called by entry.S. */
_Noreturn void runtime_start(unsigned stub_selector);
_Noreturn void runtime_fault(int number);

/* Returns to DOS, and runs nothing that atexit() was given. */
_Noreturn void runtime_exit(int status);

enum { TRANSFER_SIZE = 16384 }; /* of the buffer at __tb, as the stub makes it */

void dpmi_begin(void);
void far_read(unsigned selector, unsigned long offset, unsigned size, void *to);
