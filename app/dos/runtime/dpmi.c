/* Segments, memory, interrupts and exceptions, by the calls of DPMI 0.9. */
#include <dpmi.h>
#include <go32.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/movedata.h>

#include "app/dos/runtime/runtime.h"

enum { PAGE = 4096, STACK_FAULT = 12, PAGE_FAULT = 14, FIRST_MEGABYTE = 0xFFFFF };
enum { KILLED = 255 }; /* the exit status after a signal, as in DJGPP */

/* The registers of a call to INT 31h. DPMI splits a 32-bit number between two, high half first. */
typedef struct DpmiRegisters {
    uint32_t a, b, c, d, si, di;
} DpmiRegisters;

/* The header of every block of malloc(), with its DPMI handle. */
typedef struct HeapBlock {
    uint32_t handle_high, handle_low;
} HeapBlock;

extern const char on_divide_error[], on_bad_opcode[], on_protection_fault[]; /* in entry.S */

unsigned long __tb;
static unsigned dos_selector;
static void (*handlers[SIGABRT + 1])(int);

static bool call(DpmiRegisters *r)
{
    bool failed;
    __asm__ volatile("int $0x31"
                     : "=@ccc"(failed), "+a"(r->a), "+b"(r->b), "+c"(r->c), "+d"(r->d), "+S"(r->si),
                       "+D"(r->di)
                     :
                     : "memory");
    return !failed;
}

static uint32_t join(uint32_t high, uint32_t low)
{
    return high << 16 | (low & 0xFFFF);
}

static bool set_limit(unsigned selector, uint32_t limit)
{
    return call(&(DpmiRegisters){0x0008, selector, limit >> 16, limit, 0, 0});
}

int __dpmi_get_segment_base_address(int selector, unsigned long *address)
{
    DpmiRegisters r = {.a = 0x0006, .b = selector};
    bool is_known = call(&r);
    *address = join(r.c, r.d);
    return is_known ? 0 : -1;
}

static uint32_t data_base(void)
{
    unsigned long base;
    __dpmi_get_segment_base_address(_go32_my_ds(), &base);
    return base;
}

void dpmi_begin(void)
{
    DpmiRegisters r = {.a = 0x0000, .c = 1};
    call(&r);
    dos_selector = r.a & 0xFFFF;
    set_limit(dos_selector, FIRST_MEGABYTE);
}

unsigned short _go32_my_cs(void)
{
    unsigned short selector;
    __asm__("mov %%cs, %0" : "=r"(selector));
    return selector;
}

unsigned short _go32_my_ds(void)
{
    unsigned short selector;
    __asm__("mov %%ds, %0" : "=r"(selector));
    return selector;
}

void far_read(unsigned selector, unsigned long offset, unsigned size, void *to)
{
    unsigned words = size / 4;
    __asm__ volatile("push %%ds; mov %w4, %%ds; rep movsl; mov %3, %%ecx; rep movsb; pop %%ds"
                     : "+S"(offset), "+D"(to), "+&c"(words)
                     : "d"(size % 4), "a"(selector)
                     : "memory");
}

void dosmemget(unsigned long from, size_t size, void *to)
{
    far_read(dos_selector, from, size, to);
}

void dosmemput(const void *from, size_t size, unsigned long to)
{
    size_t words = size / 4;
    __asm__ volatile("push %%es; mov %w4, %%es; rep movsl; mov %3, %%ecx; rep movsb; pop %%es"
                     : "+S"(from), "+D"(to), "+&c"(words)
                     : "d"(size % 4), "a"(dos_selector)
                     : "memory");
}

int __dpmi_int(int vector, __dpmi_regs *registers)
{
    registers->x.ss = registers->x.sp = registers->x.flags = 0;
    return call(&(DpmiRegisters){.a = 0x0300, .b = vector, .di = (uintptr_t)registers}) ? 0 : -1;
}

int __dpmi_get_protected_mode_interrupt_vector(int vector, __dpmi_paddr *address)
{
    DpmiRegisters r = {.a = 0x0204, .b = vector};
    call(&r);
    *address = (__dpmi_paddr){r.d, r.c};
    return 0;
}

int __dpmi_set_protected_mode_interrupt_vector(int vector, __dpmi_paddr *address)
{
    return call(&(DpmiRegisters){0x0205, vector, address->selector, address->offset32, 0, 0}) ? 0
                                                                                              : -1;
}

static int call_on_range(uint32_t function, uint32_t linear, uint32_t size)
{
    return call(&(DpmiRegisters){function, linear >> 16, linear, 0, size >> 16, size}) ? 0 : -1;
}

int _go32_dpmi_lock_data(void *start, unsigned long size)
{
    return call_on_range(0x0600, data_base() + (uintptr_t)start, size);
}

int __dpmi_discard_page_contents(__dpmi_meminfo *range)
{
    return call_on_range(0x0703, range->address, range->size);
}

int __dpmi_get_free_memory_information(__dpmi_free_mem_info *info)
{
    return call(&(DpmiRegisters){.a = 0x0500, .di = (uintptr_t)info}) ? 0 : -1;
}

/* Each allocation is a memory block of the DPMI host's. The data segment's limit grows to reach it.
 */
void *malloc(size_t size)
{
    size_t whole = size + sizeof(HeapBlock);
    DpmiRegisters r = {.a = 0x0501, .b = whole >> 16, .c = whole};
    if (whole < size || !call(&r))
        return NULL;
    uint32_t start = join(r.b, r.c) - data_base(), last = (start + whole - 1) | (PAGE - 1), limit;
    __asm__ volatile("lsl %1, %0" : "=r"(limit) : "r"((uint32_t)_go32_my_ds()));
    if (last > limit && !set_limit(_go32_my_ds(), last))
        return NULL;
    __asm__ volatile("push %%ds; pop %%ds; push %%ds; pop %%es; push %%ds; pop %%ss" ::: "memory");
    HeapBlock *block = (HeapBlock *)start;
    *block = (HeapBlock){r.si, r.di};
    return block + 1;
}

void free(void *memory)
{
    const HeapBlock *block = memory;
    if (block)
        call(
            &(DpmiRegisters){.a = 0x0502, .si = block[-1].handle_high, .di = block[-1].handle_low});
}

static void catch_exception(int exception, const char *entry)
{
    call(&(DpmiRegisters){0x0203, exception, _go32_my_cs(), (uintptr_t)entry, 0, 0});
}

void (*signal(int number, void (*handler)(int)))(int)
{
    void (*before)(int) = handlers[number];
    handlers[number] = handler;
    if (number == SIGABRT)
        return before;
    catch_exception(number, number == SIGFPE   ? on_divide_error
                            : number == SIGILL ? on_bad_opcode
                                               : on_protection_fault);
    if (number == SIGSEGV) {
        catch_exception(STACK_FAULT, on_protection_fault);
        catch_exception(PAGE_FAULT, on_protection_fault);
    }
    return before;
}

int raise(int number)
{
    if (handlers[number] == SIG_DFL) {
        fprintf(stderr, "stopped by signal %d\n", number);
        runtime_exit(KILLED);
    }
    handlers[number](number);
    return 0;
}

void runtime_fault(int number)
{
    raise(number);
    runtime_exit(KILLED);
}

void abort(void)
{
    runtime_fault(SIGABRT);
}
