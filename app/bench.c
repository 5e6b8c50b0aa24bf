#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/commands.h"
#include "app/offscreen.h"
#include "app/platform.h"
#include "app/results.h"
#include "app/views.h"
#include "data/math/hash.h"

enum { PASSES = 3 };

typedef struct Bench {
    Session *session;
    Views views;
    Offscreen offscreen;
    Arena times;
    uint64_t *first, *best; /* nanoseconds for each view */
    uint32_t hash;          /* these two cover the first pass */
    uint64_t unpainted;
} Bench;

static uint32_t hash_frame(uint32_t hash, const Frame *frame)
{
    for (int32_t y = 0; y < frame->height; y++)
        hash = hash_bytes(hash, frame->pixels + (size_t)y * frame->pitch, frame->width);
    return hash;
}

static void time_view(Bench *bench, uint32_t index, bool first_pass)
{
    Game *game = bench->session->game;
    Renderer *renderer = bench->offscreen.renderer;
    game_place(game, bench->views.poses[index]);
    View view = session_view(bench->session);

    uint64_t start = platform_nanoseconds();
    uint32_t unpainted = renderer_draw(renderer, &view, game_lamps(game), &bench->offscreen.canvas);
    uint64_t spent = platform_nanoseconds() - start;

    if (first_pass || spent < bench->best[index])
        bench->best[index] = spent;
    if (first_pass) {
        bench->first[index] = spent;
        bench->unpainted += unpainted;
        bench->hash = hash_frame(bench->hash, renderer_frame(renderer));
    }
}

static int compare_times(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* The least time that 99% of the views do not exceed. Sorts `times`. */
static uint64_t percentile_99(uint64_t *times, uint32_t count)
{
    qsort(times, count, sizeof *times, compare_times);
    return times[count - count / 100 - 1];
}

static uint64_t mean(const uint64_t *times, uint32_t count)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += times[i];
    return count ? sum / count : 0;
}

static void print_results(Bench *bench)
{
    uint32_t count = bench->views.count;
    char hash[sizeof "01234567"];
    snprintf(hash, sizeof hash, "%08" PRIx32, bench->hash);

    Results results = {.json = bench->session->options->json};
    results_milliseconds(&results, "mean_ms", mean(bench->best, count));
    results_milliseconds(&results, "p99_ms", percentile_99(bench->best, count));
    results_milliseconds(&results, "first_pass_p99_ms", percentile_99(bench->first, count));
    results_number(&results, "frames", count);
    results_number(&results, "passes", PASSES);
    results_number(&results, "width", bench->offscreen.width);
    results_number(&results, "height", bench->offscreen.height);
    results_text(&results, "cpu", cpu_names[bench->session->cpu]);
    results_number(&results, "threads", bench->session->threads);
    results_text(&results, "hash", hash);
    results_number(&results, "unpainted", bench->unpainted);
    results_end(&results);
}

static bool prepare(Bench *bench)
{
    Views *views = &bench->views;
    const char *path = bench->session->options->views;
    if (!(path ? views_read(views, path) : views_turn(views, session_view(bench->session).pose)) ||
        !memory_create_arena(&bench->times, 2 * sizeof(uint64_t) * views->count))
        return false;
    bench->first = (uint64_t *)bench->times.memory;
    bench->best = bench->first + views->count;
    return offscreen_create(&bench->offscreen, bench->session);
}

Status bench_run(Session *session)
{
    Bench bench = {.session = session};
    bool prepared = prepare(&bench);
    if (prepared) {
        for (int pass = 0; pass < PASSES; pass++)
            for (uint32_t i = 0; i < bench.views.count; i++)
                time_view(&bench, i, pass == 0);
        print_results(&bench);
    }
    offscreen_destroy(&bench.offscreen);
    memory_destroy_arena(&bench.times);
    views_destroy(&bench.views);
    return prepared ? STATUS_DONE : STATUS_FAILED;
}
