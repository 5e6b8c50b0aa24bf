/* Starts a thread that can run jobs, and that takes no signals. */
#pragma once

#include <pthread.h>

#include "data/base/jobs.h"

/* Enough for a job and the callbacks that it makes. The C library's default may not be: musl gives
 * a thread 128 KB. */
enum { THREAD_STACK_SIZE = 4 * JOB_STACK_SIZE };

/* As pthread_create(), but the thread has a stack of THREAD_STACK_SIZE and blocks every signal, so
 * that handlers run on the main thread. Returns 0 or an errno. */
int thread_start(pthread_t *thread, void *(*function)(void *), void *argument);
