/* kinlamp devices */
#pragma once

/* Both groups are named, so that nobody has to log in again twice. */
#define PERMISSION_FIX "run \"sudo usermod -aG video,input $USER\" and log in again"

/* Lists cards, connectors, modes and input devices on standard output. Changes nothing. */
void devices_print(void);
