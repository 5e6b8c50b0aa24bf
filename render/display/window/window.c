#include "render/display/window/window.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

#include "data/math/fixed.h"
#include "render/display/panel.h"

enum { USUAL_RATE = 60, SIDE_LEAST = 64 };

typedef struct WindowDisplay {
    Display display;
    PixelSize given_size;
    bool vga, needs_fitting;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_Rect place; /* of the picture, in the window's pixels */
    Canvas canvas;  /* the texture's pixels while they are locked, or else all zero */
} WindowDisplay;

static bool fail(const WindowDisplay *window)
{
    snprintf(window->display.error, DISPLAY_ERROR_SIZE, "cannot draw in a window: %s",
             SDL_GetError());
    return false;
}

/* On a dense screen the window has more pixels than its size says. */
static bool fit(WindowDisplay *window)
{
    PixelSize room;
    if (SDL_GetRendererOutputSize(window->renderer, &room.width, &room.height) != 0)
        return fail(window);
    room = (PixelSize){int_clamp(room.width, FRAME_SIZE_LEAST, FRAME_SIZE_LIMIT),
                       int_clamp(room.height, FRAME_SIZE_LEAST, FRAME_SIZE_LIMIT)};
    PixelSize size = window->given_size.width ? window->given_size : room;
    PixelSize picture = panel_picture_size(size, window->vga, room);
    window->place = (SDL_Rect){(room.width - picture.width) / 2, (room.height - picture.height) / 2,
                               picture.width, picture.height};

    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->window), &mode);
    window->display.period = 1000000000 / (mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_RATE);
    window->display.size = size;
    window->display.is_stale = true;
    window->needs_fitting = false;

    if (window->texture)
        SDL_DestroyTexture(window->texture);
    window->canvas = (Canvas){0};
    window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888,
                                        SDL_TEXTUREACCESS_STREAMING, size.width, size.height);
    return window->texture || fail(window);
}

static bool lock(WindowDisplay *window)
{
    void *pixels;
    int pitch;
    if (SDL_LockTexture(window->texture, NULL, &pixels, &pitch) != 0)
        return fail(window);
    window->canvas = (Canvas){.pixels = pixels, .pitch = pitch / sizeof(uint32_t)};
    return true;
}

static DisplayState update(Display *display, int64_t now)
{
    (void)now;
    WindowDisplay *window = (WindowDisplay *)display;
    if (SDL_GetWindowFlags(window->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN))
        return DISPLAY_BUSY;
    return (!window->needs_fitting || fit(window)) && (window->canvas.pixels || lock(window))
               ? DISPLAY_READY
               : DISPLAY_FAILED;
}

static Canvas canvas(Display *display)
{
    return ((WindowDisplay *)display)->canvas;
}

static bool show(Display *display, int64_t now)
{
    (void)now;
    WindowDisplay *window = (WindowDisplay *)display;
    SDL_UnlockTexture(window->texture);
    window->canvas = (Canvas){0};
    if (SDL_RenderClear(window->renderer) != 0 ||
        SDL_RenderCopy(window->renderer, window->texture, NULL, &window->place) != 0)
        return fail(window);
    SDL_RenderPresent(window->renderer);
    return true;
}

static void close_display(Display *display)
{
    WindowDisplay *window = (WindowDisplay *)display;
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer); /* and its texture */
    if (window->window)
        SDL_DestroyWindow(window->window);
    free(window);
}

/* A share of the desktop, unless the frame has a size of its own that fits there. */
static PixelSize first_size(PixelSize frame, bool vga)
{
    SDL_Rect desktop = {.w = 1280, .h = 720};
    SDL_GetDisplayUsableBounds(0, &desktop);
    PixelSize share = {desktop.w * 2 / 3, desktop.h * 2 / 3};
    if (!frame.width)
        return share;
    return vga || frame.width > desktop.w || frame.height > desktop.h
               ? panel_picture_size(frame, vga, share)
               : frame;
}

Display *window_open(const char *title, PixelSize size, bool vga, char *error)
{
    static const DisplayFunctions FUNCTIONS = {
        .update = update, .canvas = canvas, .show = show, .close = close_display};
    WindowDisplay *opened = malloc(sizeof *opened);
    if (!opened) {
        snprintf(error, DISPLAY_ERROR_SIZE, "out of memory");
        return NULL;
    }
    *opened = (WindowDisplay){{&FUNCTIONS, .wake.fd = -1, .error = error}, size, .vga = vga};
    PixelSize first = first_size(size, vga);
    opened->window = SDL_CreateWindow(
        title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, int_max(first.width, SIDE_LEAST),
        int_max(first.height, SIDE_LEAST), SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    opened->renderer = opened->window ? SDL_CreateRenderer(opened->window, -1, 0) : NULL;
    if (opened->renderer ? fit(opened) : fail(opened))
        return &opened->display;
    close_display(&opened->display);
    return NULL;
}

void window_note_event(Display *display, const SDL_Event *event)
{
    uint8_t kind = event->type == SDL_WINDOWEVENT ? event->window.event : SDL_WINDOWEVENT_NONE;
    display->is_stale |= kind == SDL_WINDOWEVENT_EXPOSED;
    ((WindowDisplay *)display)->needs_fitting |= kind == SDL_WINDOWEVENT_SIZE_CHANGED ||
                                                 kind == SDL_WINDOWEVENT_DISPLAY_CHANGED ||
                                                 event->type == SDL_RENDER_DEVICE_RESET;
}

void window_toggle_full_screen(Display *display)
{
    SDL_Window *window = ((WindowDisplay *)display)->window;
    bool is_full = SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}
