#pragma once

typedef union {
    struct {
        unsigned short di, di_hi, si, si_hi, bp, bp_hi, res, res_hi;
        unsigned short bx, bx_hi, dx, dx_hi, cx, cx_hi, ax, ax_hi;
        unsigned short flags, es, ds, fs, gs, ip, cs, sp, ss;
    } x;
} __dpmi_regs;

typedef struct {
    unsigned long offset32;
    unsigned short selector;
} __dpmi_paddr;

int __dpmi_int(int vector, __dpmi_regs *registers);
int __dpmi_get_protected_mode_interrupt_vector(int vector, __dpmi_paddr *address);
int __dpmi_set_protected_mode_interrupt_vector(int vector, __dpmi_paddr *address);
int _go32_dpmi_lock_data(void *start, unsigned long size);
unsigned long _go32_dpmi_remaining_physical_memory(void);
