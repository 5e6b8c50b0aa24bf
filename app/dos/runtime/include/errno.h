#pragma once

extern int errno; /* an error code of DOS */

#define ENOENT 2
#define ENOMEM 8
#define ENOSPC 39
