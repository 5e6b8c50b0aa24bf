/* The kernels: the inner loops, compiled once for each instruction set. All give the same bytes. */
#pragma once

typedef struct Kernel Kernel;

/* Runs everywhere. */
extern const Kernel kernel_scalar;

/* Built for x86-64 only. kernel_avx2 needs AVX2, BMI1 and BMI2, and kernel_avx512 also needs
 * AVX-512 F, BW, DQ, VL and VBMI. */
extern const Kernel kernel_avx2;
extern const Kernel kernel_avx512;

/* Built for 64-bit Arm only, where every CPU has what it needs. */
extern const Kernel kernel_neon;
