/* For a build without libseat. */
#include <stddef.h>

#include "app/linux/access.h"

Access *access_open_managed(void)
{
    return NULL;
}
