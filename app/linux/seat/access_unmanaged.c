/* Takes the place of access_managed.c in a build without libseat. */
#include <stddef.h>

#include "app/linux/seat/access.h"

Access *access_open_managed(void)
{
    return NULL;
}
