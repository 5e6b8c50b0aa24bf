; PROBE.COM: writes to standard output what a program must leave as it found it: the video mode,
; the timer's mode, the mask of interrupts, and the vectors of the timer and the keyboard.
	org 0x100

	mov di, facts
	mov ah, 0x0F
	int 0x10
	stosb
	mov al, 0xE2		; read back the status of counter 0
	out 0x43, al
	in al, 0x40
	and al, 0x3F		; less its output pin
	stosb
	in al, 0x21
	stosb
	push ds
	xor ax, ax
	mov ds, ax
	mov si, 8 * 4
	mov cx, 4
	rep movsw
	pop ds

	mov dx, facts
	mov cx, di
	sub cx, dx
	mov bx, 1
	mov ah, 0x40
	int 0x21
	ret
facts:
