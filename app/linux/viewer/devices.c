#include "app/linux/viewer/devices.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <grp.h>
#include <libevdev/libevdev.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xf86drm.h>

#include "app/linux/seat/cards.h"
#include "app/platform/message.h"
#include "input/evdev/evdev.h"

enum { MODES_A_LINE = 6, NAME_SIZE = 256 };

static void print_modes(const drmModeConnector *connector)
{
    char last[KMS_NAME_SIZE] = "", name[KMS_NAME_SIZE];
    int printed = 0;
    for (const drmModeModeInfo *mode = connector->modes;
         mode < connector->modes + connector->count_modes; mode++) {
        snprintf(name, sizeof name, "%dx%d@%u", mode->hdisplay, mode->vdisplay, mode->vrefresh);
        if (strcmp(name, last) != 0)
            printf(printed++ % MODES_A_LINE ? " %s" : "\n    %s", name);
        memcpy(last, name, sizeof last);
    }
}

static void print_connector(int card, const drmModeConnector *connector)
{
    static const char *const TURNS[] = {"", ", upside down", ", left side up", ", right side up"};
    char name[KMS_NAME_SIZE];
    kms_connector_name(connector, name);
    printf("\n  %s: %s%s", name,
           connector->connection == DRM_MODE_CONNECTED      ? "connected"
           : connector->connection == DRM_MODE_DISCONNECTED ? "not connected"
                                                            : "may be connected",
           TURNS[kms_property(card, connector->connector_id, "panel orientation") % 4]);
    print_modes(connector);
}

static void print_card(int card)
{
    drmVersion *driver = drmGetVersion(card);
    drmModeRes *resources = drmModeGetResources(card);
    bool has_connectors = resources && resources->count_connectors;
    printf("%s%s", driver ? driver->name : "not a graphics card",
           !has_connectors      ? ", with no connectors"
           : !drmIsMaster(card) ? ", in use by another program"
                                : "");
    for (int i = 0; resources && i < resources->count_connectors; i++) {
        drmModeConnector *connector = drmModeGetConnector(card, resources->connectors[i]);
        if (connector)
            print_connector(card, connector);
        drmModeFreeConnector(connector);
    }
    drmModeFreeResources(resources);
    drmFreeVersion(driver);
}

static void print_input(int file)
{
    static const char *const ROLES[ROLE_COUNT] = {"keyboard",    "mouse",  "touchpad",
                                                  "touchscreen", "tablet", "gamepad"};
    Device device;
    char name[NAME_SIZE] = "not an input device";
    if (device_open(&device, file))
        message_escape(name, sizeof name, libevdev_get_name(device.state), ESCAPE_TERMINAL);
    printf("%s (", name);
    int printed = 0;
    for (int role = 0; role < ROLE_COUNT; role++)
        if (device.roles[role])
            printf("%s%s", printed++ ? ", " : "", ROLES[role]);
    printf("%s)", printed ? "" : "not used");
    device_close(&device);
}

/* Returns whether the cause is a missing permission. */
static bool print_failure(const char *path, int cause)
{
    struct stat node;
    const struct group *group = stat(path, &node) == 0 ? getgrgid(node.st_gid) : NULL;
    if (cause == EACCES && group)
        printf("no permission; it belongs to the group %s", group->gr_name);
    else
        printf("%s", strerror(cause));
    return cause == EACCES;
}

/* Returns whether any permission was missing. */
static bool print_all(const char *pattern, void (*print)(int file), const char *none)
{
    bool was_refused = false;
    glob_t found = {0};
    if (glob(pattern, 0, NULL, &found) != 0)
        printf("%s\n", none);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        printf("%s: ", found.gl_pathv[i]);
        int file = open(found.gl_pathv[i], O_RDWR | O_NONBLOCK | O_CLOEXEC);
        if (file < 0) {
            was_refused |= print_failure(found.gl_pathv[i], errno);
        } else {
            print(file);
            close(file);
        }
        printf("\n");
    }
    globfree(&found);
    return was_refused;
}

void devices_print(void)
{
    bool was_refused =
        print_all(CARD_PATTERN, print_card, "/dev/dri: no graphics card has a KMS driver");
    was_refused |= print_all(EVDEV_PATTERN, print_input, EVDEV_FOLDER ": no input devices");
    if (was_refused)
        printf(
            "\nOn a text console, logind or seatd can lend these to a kinlamp built with libseat.\n"
            "Otherwise " PERMISSION_FIX ".\n");
}
