/* kl_version: the version of the library that is running. */
#include "app/library/kinlamp.h"

const char *kl_version(void)
{
    return KL_VERSION;
}
