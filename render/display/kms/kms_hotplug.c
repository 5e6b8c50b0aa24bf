#include "render/display/kms/kms_hotplug.h"

#include <errno.h>
#include <linux/netlink.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

enum { KERNEL_GROUP = 1, UEVENT_SIZE = 4096 };

int kms_hotplug_open(void)
{
    int file =
        socket(AF_NETLINK, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, NETLINK_KOBJECT_UEVENT);
    struct sockaddr_nl address = {.nl_family = AF_NETLINK, .nl_groups = KERNEL_GROUP};
    if (file < 0 || bind(file, (const struct sockaddr *)&address, sizeof address) == 0)
        return file;
    close(file);
    return -1;
}

/* A uevent is a row of NAME=VALUE strings, each ended by a NUL. */
static bool has_field(const char *uevent, size_t size, const char *field)
{
    return memmem(uevent, size, field, strlen(field) + 1) != NULL;
}

bool kms_hotplug_take(int file, int card)
{
    struct stat node = {0};
    char uevent[UEVENT_SIZE], number[32];
    fstat(card, &node);
    snprintf(number, sizeof number, "MINOR=%u", minor(node.st_rdev));
    for (bool has_come = false;;) {
        ssize_t size = recv(file, uevent, sizeof uevent, 0);
        if (size < 0 && errno != ENOBUFS)
            return has_come;
        has_come |= size < 0 || /* some were lost */
                    (has_field(uevent, size, "SUBSYSTEM=drm") &&
                     has_field(uevent, size, "HOTPLUG=1") && has_field(uevent, size, number));
    }
}
