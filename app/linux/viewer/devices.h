/* The command `kinlamp devices`. */
#pragma once

/* Lists cards, connectors, modes and input devices on standard output. Changes nothing. */
void devices_print(void);
