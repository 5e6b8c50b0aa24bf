/* Preloaded into dsda-doom by dsda.py. It times each frame from the end of one conversion to XRGB
 * to the end of the next, leaves out SDL's upload, presentation and sleeps, and prints the mean
 * milliseconds of CPU at exit. If $FRAME_FILE is set, it saves one frame there as a BMP. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WARM_UP_FRAMES = 16 };

static double first_ms, last_ms;
static int frames;

static void save(void *surface, const char *path)
{
    void *(*open_file)(const char *, const char *) = dlsym(RTLD_NEXT, "SDL_RWFromFile");
    int (*write_bmp)(void *, void *, int) = dlsym(RTLD_NEXT, "SDL_SaveBMP_RW");
    write_bmp(surface, open_file(path, "wb"), 1);
}

/* NOLINTBEGIN(readability-identifier-naming): these stand in for SDL's. */
int SDL_LowerBlit(void *from, void *from_rect, void *to, void *to_rect);
int SDL_LowerBlit(void *from, void *from_rect, void *to, void *to_rect)
{
    static int (*blit)(void *, void *, void *, void *);
    if (!blit)
        blit = dlsym(RTLD_NEXT, "SDL_LowerBlit");
    int result = blit(from, from_rect, to, to_rect);

    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    last_ms = (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
    if (++frames == WARM_UP_FRAMES) {
        const char *path = getenv("FRAME_FILE");
        first_ms = last_ms;
        if (path)
            save(from, path);
    }
    return result;
}

static int skip(void)
{
    return 0;
}

int SDL_Delay(void) __attribute__((alias("skip")));
int SDL_RenderClear(void) __attribute__((alias("skip")));
int SDL_RenderCopy(void) __attribute__((alias("skip")));
int SDL_RenderPresent(void) __attribute__((alias("skip")));
int SDL_UpdateTexture(void) __attribute__((alias("skip")));
/* NOLINTEND(readability-identifier-naming) */

__attribute__((destructor)) static void report(void)
{
    if (frames > WARM_UP_FRAMES)
        fprintf(stderr, "mean_ms %.4f\n", (last_ms - first_ms) / (frames - WARM_UP_FRAMES));
}
