/* The kernels of app/platform/platform.h. */
#include "app/platform/message.h"
#include "app/platform/platform.h"

#ifdef __x86_64__

static const Kernel *vector_kernel(Cpu cpu)
{
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                  __builtin_cpu_supports("avx512vbmi");
    if (cpu == CPU_AVX512 && avx512)
        return &kernel_avx512;
    return cpu == CPU_AVX2 && avx2 ? &kernel_avx2 : NULL;
}

#elif defined(__aarch64__)

static const Kernel *vector_kernel(Cpu cpu)
{
    return cpu == CPU_NEON ? &kernel_neon : NULL;
}

#else

static const Kernel *vector_kernel(Cpu cpu)
{
    (void)cpu;
    return NULL;
}

#endif

static Cpu best_cpu(void)
{
    Cpu cpu = CPU_KINDS - 1;
    while (cpu > CPU_SCALAR && !vector_kernel(cpu))
        cpu--;
    return cpu;
}

const Kernel *platform_choose_kernel(Cpu *cpu)
{
    if (*cpu == CPU_BEST)
        *cpu = best_cpu();
    const Kernel *kernel = *cpu == CPU_SCALAR ? &kernel_scalar : vector_kernel(*cpu);
    if (!kernel)
        message_error("--cpu %s: this CPU lacks instructions that the kernel needs; try --cpu %s",
                      cpu_names[*cpu], cpu_names[best_cpu()]);
    return kernel;
}
