/* Chooses among the kernels that this CPU can run. */
#include "app/library/handles.h"

#ifdef __x86_64__

static const Kernel *vector_kernel(kl_cpu cpu)
{
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                  __builtin_cpu_supports("avx512vbmi");
    if (cpu == KL_CPU_AVX512 && avx512)
        return &kernel_avx512;
    return cpu == KL_CPU_AVX2 && avx2 ? &kernel_avx2 : NULL;
}

#elif defined(__aarch64__)

static const Kernel *vector_kernel(kl_cpu cpu)
{
    return cpu == KL_CPU_NEON ? &kernel_neon : NULL;
}

#else

static const Kernel *vector_kernel(kl_cpu cpu)
{
    (void)cpu;
    return NULL;
}

#endif

const Kernel *cpu_kernel(kl_cpu cpu)
{
    cpu = cpu == KL_CPU_BEST ? kl_cpu_best() : cpu;
    return cpu == KL_CPU_SCALAR ? &kernel_scalar : vector_kernel(cpu);
}

kl_cpu kl_cpu_best(void)
{
    kl_cpu cpu = KL_CPU_NEON;
    while (cpu > KL_CPU_SCALAR && !vector_kernel(cpu))
        cpu--;
    return cpu;
}

bool kl_cpu_supports(kl_cpu cpu)
{
    return cpu_kernel(cpu) != NULL;
}
