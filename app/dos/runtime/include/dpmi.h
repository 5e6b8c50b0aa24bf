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

typedef struct {
    unsigned long handle, size, address;
} __dpmi_meminfo;

typedef struct {
    unsigned long largest_available_free_block_in_bytes;
    unsigned long maximum_unlocked_page_allocation_in_pages;
    unsigned long maximum_locked_page_allocation_in_pages;
    unsigned long unused[9];
} __dpmi_free_mem_info;

int __dpmi_int(int vector, __dpmi_regs *registers);
int __dpmi_get_protected_mode_interrupt_vector(int vector, __dpmi_paddr *address);
int __dpmi_set_protected_mode_interrupt_vector(int vector, __dpmi_paddr *address);
int _go32_dpmi_lock_data(void *start, unsigned long size);
int __dpmi_get_segment_base_address(int selector, unsigned long *address);
int __dpmi_get_free_memory_information(__dpmi_free_mem_info *info);
int __dpmi_discard_page_contents(__dpmi_meminfo *range);
