; HOST.COM: a resident DPMI 0.9 host for DOSBox, with only the calls that the DJGPP stub and
; ../runtime make. It runs one 32-bit client at ring 3 with IOPL 3, without paging, in memory from
; XMS. A fault with no handler, or any other call, prints a line and ends the client with 255.
; On a real PC, use CWSDPMI.
	org 0x100
	cpu 386

HOST_CODE	equ 0x08
HOST_DATA	equ 0x10
TASK		equ 0x18
LOCAL_TABLE	equ 0x20
RING3_CODE	equ 0x2B	; the host's own segment again, for code that runs as the client
RING3_DATA	equ 0x33
LOCAL_COUNT	equ 64
BLOCK_LIMIT	equ 64
KEYBOARD	equ 9		; the only interrupt that a client may hook
KEYBOARD_MASK	equ 2
RESUME		equ 0xE0	; the interrupt by which an exception's handler returns
REGISTERS_SIZE	equ 38		; of a DPMI call structure, as far as DS

	struc client		; the client's registers on the ring 0 stack, at bp
.gs	resw 1
.fs	resw 1
.es	resw 1
.ds	resw 1
.di	resd 1
.si	resd 1
.bp	resd 2
.bx	resd 1
.dx	resd 1
.cx	resd 1
.ax	resd 1
.vector	resw 1
.ip	resd 1
.cs	resd 1
.flags	resd 1
.sp	resd 1
.ss	resd 1
	endstruc

	jmp install

; ---- Entering protected mode ----

multiplex:
	cmp ax, 0x1687
	je .describe
	jmp far [cs:old_multiplex]
.describe:
	xor ax, ax
	mov bx, 1		; 32-bit clients
	mov cl, 4		; on a 486
	mov dx, 90		; version 0.90
	xor si, si		; no private memory
	push cs
	pop es
	mov di, enter_client
	iret

enter_client:			; called far, in real mode
	cli
	pop word [cs:frame + client.ip]
	pop word [cs:frame + client.cs]
	mov [cs:frame + client.sp], sp
	mov [cs:frame + client.ss], ss
	push cs
	pop ss
	mov sp, frame + client.vector
	pushad
	push ds
	push es
	push dword 0
	mov bp, sp
	push cs
	pop ds
	push cs
	pop es
	cld
	xor ax, ax
	mov [bp + client.ip + 2], ax
	mov [bp + client.sp + 2], ax
	mov dword [bp + client.flags], 0x3202
	mov di, client_state
	mov cx, client_state_end - client_state
	rep stosb
	xor bx, bx
.gate:	call set_host_gate
	inc bl
	jnz .gate

	mov dx, [bp + client.cs]
	call make_selector
	mov byte [ldt + bx + 5], 0xFB
	mov [bp + client.cs], ax
	mov dx, [bp + client.ds]
	call make_selector
	mov [bp + client.ds], ax
	mov dx, [bp + client.ss]
	call make_selector
	mov [bp + client.ss], ax
	mov ah, 0x62		; the PSP, and the environment that it names
	int 0x21
	mov [psp], bx
	mov es, bx
	mov dx, bx
	call make_selector
	mov [bp + client.es], ax
	mov dx, [es:0x2C]
	mov [environment], dx
	call make_selector
	mov [es:0x2C], ax

	call to_protected_mode
	mov byte [gdt + TASK + 5], 0x89	; not busy
	mov ax, TASK
	ltr ax
	mov ax, LOCAL_TABLE
	lldt ax
	jmp return_to_client

set_host_gate:			; for vector bx
	imul ax, bx, STUB_SIZE
	add ax, stubs
	imul si, bx, 8
	mov [idt + si], ax
	mov word [idt + si + 2], HOST_CODE
	mov dword [idt + si + 4], 0xEE00
	ret

make_selector:			; for segment dx; gives it in ax, and its place in the LDT in bx
	xor bx, bx
.next:	add bx, 8
	cmp bx, LOCAL_COUNT * 8
	jae fatal
	cmp byte [ldt + bx + 5], 0
	jne .next
	movzx eax, dx
	shl eax, 4
	or eax, 0xF3000000
	mov word [ldt + bx], 0xFFFF
	mov [ldt + bx + 2], eax
	mov word [ldt + bx + 6], 0
	lea ax, [bx + 7]
	ret

; ---- Switching modes. Both spoil eax, and leave every segment register on the host. ----

to_protected_mode:
	push dword 0x3002
	popfd
	lgdt [gdt_pointer]
	lidt [idt_pointer]
	mov eax, cr0
	or al, 1
	mov cr0, eax
	jmp HOST_CODE:.there
.there:	mov ax, HOST_DATA
	jmp set_segments

to_real_mode:
	mov ax, HOST_DATA
	call set_segments
	mov eax, cr0
	and al, ~1
	mov cr0, eax
	jmp far [real_mode_entry]
in_real_mode:
	lidt [cs:real_idt_pointer]
	mov ax, cs
set_segments:
	mov ds, ax
	mov es, ax
	mov fs, ax
	mov gs, ax
	mov ss, ax
	ret

real_interrupt:			; number bl, with the registers in `real`
	push bp
	call to_real_mode
	in al, 0x21		; a hooked keyboard waits until we are back
	push ax
	or al, [hooked]
	out 0x21, al
	xor bh, bh
	shl bx, 2
	push word 0
	pop es
	mov eax, [es:bx]
	mov [target], eax
	mov [saved_sp], sp
	mov sp, real
	popad
	pop word [cs:saved_flags]
	pop es
	pop ds
	mov sp, [cs:saved_sp]
	and word [cs:saved_flags], 0x0CD5
	push word [cs:saved_flags]
	call far [cs:target]
	pushf
	cli
	pop word [cs:saved_flags]
	mov sp, real + REGISTERS_SIZE
	push ds
	push es
	push word [cs:saved_flags]
	pushad
	mov sp, [cs:saved_sp]
	push cs
	pop ds
	pop ax
	cmp byte [hooked], 0
	je .back
	out 0x21, al
.back:	call to_protected_mode
	pop bp
	ret

; ---- Interrupts and exceptions ----

STUB_SIZE equ 6
stubs:
%assign number 0
%rep 256
	push strict word number
	jmp strict near dispatch
%assign number number + 1
%endrep

dispatch:
	cmp sp, frame + client.vector - 4	; only an exception pushes an error code
	jne .save
	pop word [ss:frame + client.vector]
	add sp, 2
	or word [ss:frame + client.vector], 0x100
.save:	pushad
	push ds
	push es
	push fs
	push gs
	mov bp, sp
	push word HOST_DATA
	pop ds
	cld
	mov bx, [bp + client.vector]
	cmp bp, frame
	jne fatal		; a fault inside the host
	cmp bx, 8
	jb exception
	cmp bx, 0x100
	jae exception
	cmp bl, 0x31
	je serve
	cmp bl, RESUME
	je resume
	cmp bl, 0x21
	jne reflect
	cmp byte [bp + client.ax + 1], 0x4C
	je end_client

reflect:			; the general registers and flags go to real mode and back
	push ds
	pop es
	lea si, [bp + client.di]
	mov di, real
	mov cx, 16
	rep movsw
	mov ax, [bp + client.flags]
	stosw
	call real_interrupt
	mov si, real
	lea di, [bp + client.di]
	mov cx, 16
	rep movsw
	lodsw
	mov [bp + client.flags], al
return_to_client:
	pop gs
	pop fs
	pop es
	pop ds
	popad
	add sp, 2
	iretd

exception:			; calls the client's handler on the stack that DPMI describes
	and bx, 31
	shl bx, 3
	cmp word [handlers + bx + 4], 0
	je fatal
	lea si, [bp + client.ip]
	mov di, exception_frame
	call copy_return_frame
	mov eax, [handlers + bx]
	mov [bp + client.ip], eax
	mov ax, [handlers + bx + 4]
	mov [bp + client.cs], ax
	and byte [bp + client.flags + 1], ~2	; interrupts off
	mov dword [bp + client.sp], exception_return
	mov word [bp + client.ss], RING3_DATA
	jmp return_to_client
handler_returned:
	int RESUME
resume:	mov si, exception_frame
	lea di, [bp + client.ip]
	call copy_return_frame
	jmp return_to_client
copy_return_frame:
	push ds
	pop es
	mov cx, 5
	rep movsd
	ret

fatal:	call to_real_mode
	mov dx, fatal_text
	mov ah, 9
	int 0x21
	mov eax, [bp + client.vector - 2]
	mov ax, [bp + client.ax]
	call print_hex
	mov eax, [frame + client.ip]
	call print_hex
	mov byte [bp + client.ax], 255
	jmp end_client.real
print_hex:			; eax
	mov cx, 8
.digit:	rol eax, 4
	push eax
	and al, 15
	cmp al, 10
	sbb al, 0x69
	das
	int 0x29
	pop eax
	loop .digit
	mov al, ' '
	int 0x29
	ret

end_client:
	call to_real_mode
.real:	mov es, [psp]
	mov ax, [environment]
	mov [es:0x2C], ax
	mov al, [bp + client.ax]
	mov ah, 0x4C
	int 0x21

; ---- The services of INT 31h. Each starts with bx at the LDT entry of the client's BX. ----

serve:	and byte [bp + client.flags], ~1
	mov bx, [bp + client.bx]
	and bx, (LOCAL_COUNT - 1) * 8
	mov si, services - 4
.find:	add si, 4
	cmp si, services_end
	jae fatal
	cmp ax, [si]
	jne .find
	call [si + 2]
	jmp return_to_client

services:
	dw 0x0000, allocate_selector
	dw 0x0001, free_selector
	dw 0x0002, segment_to_selector
	dw 0x0006, get_base
	dw 0x0007, set_base
	dw 0x0008, set_limit
	dw 0x0009, set_rights
	dw 0x0100, allocate_dos_memory
	dw 0x0101, free_dos_memory
	dw 0x0203, set_exception_handler
	dw 0x0204, get_vector
	dw 0x0205, set_vector
	dw 0x0300, simulate_interrupt
	dw 0x0500, describe_memory
	dw 0x0501, allocate_memory
	dw 0x0502, free_memory
	dw 0x0600, succeed	; nothing is paged, so all is locked
	dw 0x0703, succeed	; discarding pages is only a hint
services_end:

fail:	or byte [bp + client.flags], 1
succeed:
	ret

allocate_selector:
	cmp cx, 1
	jne fail
	xor dx, dx
	call make_selector
	mov word [ldt + bx], 0
	mov [bp + client.ax], ax
	ret

free_selector:
	mov byte [ldt + bx + 5], 0
	ret

segment_to_selector:
	mov dx, [bp + client.bx]
	call make_selector
	mov [bp + client.ax], ax
	ret

get_base:
	mov ax, [ldt + bx + 2]
	mov [bp + client.dx], ax
	mov al, [ldt + bx + 4]
	mov ah, [ldt + bx + 7]
	mov [bp + client.cx], ax
	ret

set_base:
	mov [ldt + bx + 2], dx
	mov [ldt + bx + 4], cl
	mov [ldt + bx + 7], ch
	ret

set_limit:
	and byte [ldt + bx + 6], 0x40
	cmp cx, 16
	jb .store
	shrd dx, cx, 12		; in pages
	shr cx, 12
	or cl, 0x80
.store:	mov [ldt + bx], dx
	or [ldt + bx + 6], cl
	ret

set_rights:
	mov [ldt + bx + 5], cl
	and ch, 0xF0
	and byte [ldt + bx + 6], 15
	or [ldt + bx + 6], ch
	ret

allocate_dos_memory:
	mov byte [real.ax + 1], 0x48
	mov ax, [bp + client.bx]
	mov [real.bx], ax
	mov bl, 0x21
	call real_interrupt
	mov dx, [real.ax]
	mov [bp + client.ax], dx
	test byte [real.flags], 1
	jnz .refused
	call make_selector
	mov [bp + client.dx], ax
	ret
.refused:
	mov ax, [real.bx]
	mov [bp + client.bx], ax
	jmp fail

free_dos_memory:
	mov bx, dx
	and bx, (LOCAL_COUNT - 1) * 8
	call free_selector
	mov eax, [ldt + bx + 2]
	shr eax, 4
	mov [real.es], ax
	mov byte [real.ax + 1], 0x49
	mov bl, 0x21
	jmp real_interrupt

set_exception_handler:
	mov bx, [bp + client.bx]
	and bx, 31
	shl bx, 3
	mov [handlers + bx], edx
	mov [handlers + bx + 4], cx
	ret

get_vector:
	cmp byte [bp + client.bx], KEYBOARD
	jne fatal
	mov edx, [idt + KEYBOARD * 8 + 4]
	mov dx, [idt + KEYBOARD * 8]
	mov cx, [idt + KEYBOARD * 8 + 2]
	mov [bp + client.cx], cx
	mov [bp + client.dx], edx
	ret

set_vector:
	cmp byte [bp + client.bx], KEYBOARD
	jne fatal
	mov [idt + KEYBOARD * 8], dx
	mov [idt + KEYBOARD * 8 + 2], cx
	mov dx, 0xEE00
	mov [idt + KEYBOARD * 8 + 4], edx
	mov byte [hooked], 0
	cmp cx, HOST_CODE
	je succeed
	mov byte [hooked], KEYBOARD_MASK
	ret

simulate_interrupt:
	xor bx, bx
.fetch:	mov al, [es:edi]
	mov [real + bx], al
	inc edi
	inc bx
	cmp bx, REGISTERS_SIZE
	jb .fetch
	mov bl, [bp + client.bx]
	call real_interrupt
	mov es, [bp + client.es]
	mov edi, [bp + client.di]
	mov esi, real
	mov ecx, REGISTERS_SIZE
	a32 rep movsb
	ret

; Each of `blocks` is a start and an end, which is 0 while it is not in use. A handle is a place in
; that table. A new block goes at the start of the largest gap.

find_largest_gap:		; gives its start in edx and its size in esi; spoils ebx and ecx
	push eax
	push edi
	xor esi, esi
	mov eax, [memory_start]
	call try_gap
	mov di, blocks
.next:	mov eax, [di + 4]
	test eax, eax
	jz .skip
	call try_gap
.skip:	add di, 8
	cmp di, blocks_end
	jb .next
	pop edi
	pop eax
	ret
try_gap:			; the one that starts at eax
	mov ecx, [memory_end]
	mov bx, blocks
.next:	cmp [bx + 4], eax
	jbe .skip
	cmp [bx], ecx
	jae .skip
	mov ecx, [bx]
.skip:	add bx, 8
	cmp bx, blocks_end
	jb .next
	sub ecx, eax
	cmp ecx, esi
	jbe succeed
	mov edx, eax
	mov esi, ecx
	ret

describe_memory:
	call find_largest_gap
	mov [es:edi], esi
	add edi, 4
	mov ecx, 11
	or eax, -1		; the rest is not known
	a32 rep stosd
	ret

allocate_memory:
	mov ax, [bp + client.bx]
	shl eax, 16
	mov ax, cx
	call find_largest_gap
	cmp eax, esi
	ja fail
	mov bx, blocks - 8
.next:	add bx, 8
	cmp bx, blocks_end
	jae fail
	cmp dword [bx + 4], 0
	jne .next
	lea eax, [eax + edx + 4095]
	and ax, ~4095
	mov [bx], edx
	mov [bx + 4], eax
	mov [bp + client.di], bx
	mov word [bp + client.si], 0
	mov [bp + client.cx], dx
	shr edx, 16
	mov [bp + client.bx], dx
	ret

free_memory:
	mov dword [di + 4], 0
	ret

; ---- Data ----

fatal_text db 'HOST.COM: a fault or an unknown call; vector, AX and EIP: $'
	align 8
gdt:	dq 0
	dw 0xFFFF, 0, 0x9A00, 0
	dw 0xFFFF, 0, 0x9200, 0
	dw 103, 0, 0x8900, 0
	dw LOCAL_COUNT * 8 - 1, 0, 0x8200, 0
	dw 0xFFFF, 0, 0xFA00, 0
	dw 0xFFFF, 0, 0xF200, 0x40	; as a 16-bit stack it would keep the top of the old ESP
gdt_pointer:
	dw $ - gdt - 1
	dd gdt
idt_pointer:
	dw 256 * 8 - 1
	dd idt
real_idt_pointer:
	dw 0x3FF, 0, 0
real_mode_entry:
	dw in_real_mode, 0
task:	dd 0, stack_top, HOST_DATA
	times 90 db 0
	dw 104

old_multiplex	dd 0
xms		dd 0
target		dd 0
memory_start	dd 0
memory_end	dd 0
psp		dw 0
environment	dw 0
saved_flags	dw 0
saved_sp	dw 0

real:	times 4 dd 0		; a DPMI call structure
.bx:	times 3 dd 0
.ax:	dd 0
.flags:	dw 0
.es:	dw 0, 0

	align 8
client_state:			; cleared for each client
ldt:	times LOCAL_COUNT dq 0
handlers:
	times 32 dq 0
blocks:	times BLOCK_LIMIT dq 0
blocks_end:
hooked		dw 0		; a mask for the interrupt controller
client_state_end:

idt:	times 256 dq 0
	times 256 db 0		; an exception handler's stack
exception_return:
	dd handler_returned, RING3_CODE, 0
exception_frame:
	times 5 dd 0
	times 4096 db 0		; the host's stack
frame:	times client_size db 0
stack_top:

; ---- Installing; none of this stays resident ----

install:
	mov ax, 0x4310
	int 0x2F
	mov [xms], bx
	mov [xms + 2], es
	mov ah, 5		; A20 on
	call far [xms]
	mov ah, 8		; the largest block, in KB
	call far [xms]
	movzx esi, ax
	mov dx, ax
	mov ah, 9		; take it
	call far [xms]
	mov ah, 12		; lock it, which gives its address
	call far [xms]
	shl edx, 16
	mov dx, bx
	shl esi, 10
	add esi, edx
	and si, ~4095
	mov [memory_end], esi
	add edx, 4095
	and dx, ~4095
	mov [memory_start], edx

	mov [real_mode_entry + 2], cs
	xor eax, eax
	mov ax, cs
	shl eax, 4
	add [gdt_pointer + 2], eax
	add [idt_pointer + 2], eax
	or [gdt + HOST_CODE + 2], eax
	or [gdt + HOST_DATA + 2], eax
	or [gdt + (RING3_CODE & ~3) + 2], eax
	or [gdt + (RING3_DATA & ~3) + 2], eax
	lea edx, [eax + task]
	or [gdt + TASK + 2], edx
	lea edx, [eax + ldt]
	or [gdt + LOCAL_TABLE + 2], edx

	mov ax, 0x352F
	int 0x21
	mov [old_multiplex], bx
	mov [old_multiplex + 2], es
	mov ax, 0x252F
	mov dx, multiplex
	int 0x21
	mov dx, (install - $$ + 0x10F) / 16
	mov ax, 0x3100		; stay resident
	int 0x21
