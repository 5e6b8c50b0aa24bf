#include "input/dos/dos.h"

#include <go32.h>
#include <sys/movedata.h>

enum { KEYBOARD_VECTOR = 9, MOUSE_VECTOR = 0x33, BIOS_KEY_FLAGS = 0x417, HELD_MODIFIERS = 0x0F };
enum { MOUSE_RESET = 0, MOUSE_BUTTONS = 3, MOUSE_MOTION = 0x0B, MOUSE_PRESENT = 0xFFFF };

/* In dos_handler.S. */
extern char keyboard_handler[], keyboard_end[];
extern uint16_t keyboard_selector;
extern volatile uint8_t keyboard_count, keyboard_ring[256];

static __dpmi_regs call_mouse(uint16_t function)
{
    __dpmi_regs r = {.x = {.ax = function}};
    __dpmi_int(MOUSE_VECTOR, &r);
    return r;
}

/* An old DOS leaves the vector null if no driver is loaded. */
static bool find_mouse(void)
{
    uint32_t driver;
    dosmemget(MOUSE_VECTOR * sizeof driver, sizeof driver, &driver);
    return driver && call_mouse(MOUSE_RESET).x.ax == MOUSE_PRESENT;
}

void dos_input_open(DosInput *devices)
{
    *devices = (DosInput){.next = keyboard_count, .has_mouse = find_mouse()};
    keyboard_selector = _go32_my_ds();
    _go32_dpmi_lock_data(keyboard_handler, (uintptr_t)keyboard_end - (uintptr_t)keyboard_handler);
    __dpmi_get_protected_mode_interrupt_vector(KEYBOARD_VECTOR, &devices->handler_before);
    __dpmi_set_protected_mode_interrupt_vector(
        KEYBOARD_VECTOR, &(__dpmi_paddr){(uintptr_t)keyboard_handler, _go32_my_cs()});
}

/* The BIOS never saw the release of a Shift, Ctrl or Alt that was down at the start. */
void dos_input_close(DosInput *devices)
{
    uint8_t flags;
    dosmemget(BIOS_KEY_FLAGS, 1, &flags);
    flags &= ~HELD_MODIFIERS;
    dosmemput(&flags, 1, BIOS_KEY_FLAGS);
    __dpmi_set_protected_mode_interrupt_vector(KEYBOARD_VECTOR, &devices->handler_before);
}

void dos_input_read(DosInput *devices, Input *input)
{
    while (devices->next != keyboard_count)
        scan_codes_take(&devices->codes, keyboard_ring[devices->next++], input);
    if (devices->has_mouse) {
        __dpmi_regs motion = call_mouse(MOUSE_MOTION);
        input->mouse_x += (int16_t)motion.x.cx;
        input->mouse_y += (int16_t)motion.x.dx;
        uint16_t buttons = call_mouse(MOUSE_BUTTONS).x.bx;
        scan_codes_set(&devices->codes, KEYCODE_MOUSE_LEFT, buttons & 1, input);
        scan_codes_set(&devices->codes, KEYCODE_MOUSE_RIGHT, buttons & 2, input);
    }
}
