/* Hot-plug events: the kernel's uevent when a screen is plugged into a card or pulled out. Many
 * drivers leave a connector's state as it was until a program that has heard the event probes it.
 */
#pragma once

#include <stdbool.h>

/* Returns a file for the caller to close, or -1. */
int kms_hotplug_open(void);

/* Whether `card` has had such an event since the last call. Never blocks. */
bool kms_hotplug_take(int file, int card);
