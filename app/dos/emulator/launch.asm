; LAUNCH.COM ARGS: runs KINLAMP.EXE ARGS, with its output in STDOUT.$$$ and STDERR.$$$ and its exit
; status as the one byte of STATUS.$$$, all in C:\. COMMAND.COM can redirect only standard output.
	org 0x100
	cpu 386

	mov sp, stack_top
	mov bx, (stack_top - $$ + 0x10F) / 16
	mov ah, 0x4A		; give the rest of memory back
	int 0x21
	mov dx, output_name
	mov di, 1
	call redirect
	mov dx, errors_name
	inc di
	call redirect

	mov [parameters + 4], cs
	mov [parameters + 8], cs
	mov [parameters + 12], cs
	mov bx, parameters
	mov dx, program_name
	mov ax, 0x4B00		; run it
	int 0x21
	jc leave_to_dos
	mov ah, 0x4D		; its status
	int 0x21
	mov [status], al

	mov dx, status_name
	call create
	mov dx, status
	mov cx, 1
	mov ah, 0x40		; write
	int 0x21
leave_to_dos:
	mov ax, 0x4C00
	int 0x21

create:				; the file named at dx; its handle is in bx
	xor cx, cx
	mov ah, 0x3C
	int 0x21
	mov bx, ax
	ret

redirect:			; handle di into the file named at dx
	call create
	mov cx, di
	mov ah, 0x46
	int 0x21
	ret

program_name	db 'C:\KINLAMP.EXE', 0
output_name	db 'C:\STDOUT.$$$', 0
errors_name	db 'C:\STDERR.$$$', 0
status_name	db 'C:\STATUS.$$$', 0
status		db 0
parameters	dw 0, 0x80, 0, 0x5C, 0, 0x6C, 0	; our own environment, command line and FCBs
	align 2
	times 512 db 0
stack_top:
