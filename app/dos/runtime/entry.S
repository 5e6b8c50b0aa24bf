/* The entry point. DJGPP's DOS stub jumps here with DS set to the program's data segment, and its
 * StubInfo at FS:0. */
#ifndef STACK_SIZE
#define STACK_SIZE 524288 /* as in DJGPP, and more than KL_STACK_SIZE */
#endif
	.lcomm stack, STACK_SIZE

	.macro take_stack
	mov %cs:data_selector, %ds
	push %ds
	pop %es
	push %ds
	pop %ss
	mov $stack + STACK_SIZE, %esp
	cld
	.endm

	.text
	.globl start
start:	mov %ds, data_selector
	take_stack
	mov %fs, %eax
	call _runtime_start

/* The DPMI host calls these at an exception. Each makes it resume at `faulted`, with the
 * exception's number in EAX. */
	.globl _on_divide_error, _on_bad_opcode, _on_protection_fault
_on_divide_error:
	mov $0, %eax
	jmp 1f
_on_bad_opcode:
	mov $6, %eax
	jmp 1f
_on_protection_fault:
	mov $13, %eax
1:	movl $faulted, 12(%esp)
	lret

faulted:
	take_stack
	call _runtime_fault

	.data
data_selector:
	.word 0
