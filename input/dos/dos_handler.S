/* The handler of INT 9, which puts the keyboard's byte in a ring. Its code and data lie together,
 * so that one call locks both against paging. */
	.data
	.globl _keyboard_handler, _keyboard_selector, _keyboard_count, _keyboard_ring, _keyboard_end
_keyboard_handler:
	push %eax
	push %ebx
	push %ds
	mov %cs:_keyboard_selector, %ds
	inb $0x60, %al
	movzbl _keyboard_count, %ebx
	mov %al, _keyboard_ring(%ebx)
	incb _keyboard_count
	mov $0x20, %al		/* end of interrupt */
	outb %al, $0x20
	pop %ds
	pop %ebx
	pop %eax
	sti			/* under some hosts iret leaves interrupts off */
	iret
	.space 64		/* so that a write to the data is not taken for one to the code */
_keyboard_selector:
	.word 0
_keyboard_count:
	.byte 0
_keyboard_ring:
	.space 256
_keyboard_end:
