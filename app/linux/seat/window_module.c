#include "app/linux/seat/window_module.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/linux/os/installed.h"

static bool is_set(const char *name)
{
    const char *value = getenv(name);
    return value && *value;
}

bool window_module_has_desktop(void)
{
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

const char *window_module_check(void)
{
    char path[PATH_MAX];
    if (!installed_window(path))
        return installed_window_advice();
    return window_module_has_desktop()
               ? NULL
               : "a window needs a desktop, and neither DISPLAY nor WAYLAND_DISPLAY is set";
}

/* The module is never unloaded, since the libraries that it brings leave handlers behind. */
Seat *window_module_open(const SeatOptions *options)
{
    char path[PATH_MAX];
    void *module = installed_window(path) ? dlopen(path, RTLD_NOW) : NULL;
    typeof(window_module_entry) *entry = module ? dlsym(module, "window_module_entry") : NULL;
    if (!entry) {
        const char *fault = window_module_check();
        snprintf(options->error, DISPLAY_ERROR_SIZE, "%s%s",
                 fault ? "" : "a window needs SDL2: ", fault ? fault : dlerror());
        return NULL;
    }
    sigset_t before = signals_block_all(); /* for the threads that a graphics driver starts */
    Seat *seat = entry(options);
    signals_restore(&before);
    return seat;
}
