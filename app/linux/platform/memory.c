/* The message for a lack of memory on Linux. */
#include "app/platform/memory.h"

#include "app/platform/message.h"

void memory_report_lack(size_t size)
{
    enum { MEGABYTE = 1 << 20 };
    message_error("cannot get %zu MB of memory; try a smaller --size or level",
                  size / MEGABYTE + 1);
}
