/* ASSERT() states an invariant. The undefined-behaviour sanitizer reports one that does not hold,
 * so the freestanding core needs no C library for it. Other builds skip the condition. */
#pragma once

#ifdef KINLAMP_ASSERTS
#define ASSERT(condition) ((condition) ? (void)0 : __builtin_unreachable())
#else
#define ASSERT(condition) ((void)sizeof(!(condition)))
#endif
