/* `kinlamp bench`: times the frames of a list of poses, and hashes their pixels. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/commands/commands.h"
#include "app/commands/render_target.h"
#include "app/commands/results.h"
#include "app/commands/views.h"
#include "app/platform/platform.h"
#include "data/math/hash.h"

typedef struct Bench {
    Session *session;
    Views views;
    RenderTarget *target;
    int32_t width, height;
    Arena times;
    uint64_t *first, *best; /* nanoseconds for each view: in the first pass, and in its fastest */
    uint32_t hash;          /* of the frames of the first pass */
    uint64_t unpainted;     /* pixels that nothing covered, in the first pass */
    uint32_t frames_drawn;
} Bench;

static uint32_t hash_frame(uint32_t hash, const kl_frame *frame)
{
    for (int32_t y = 0; y < frame->height; y++)
        hash = hash_bytes(hash, frame->pixels + (size_t)y * frame->pitch, frame->width);
    return hash;
}

/* Changes the brightness of every lamp a little, differently for each `step`. */
static void vary_lamps(kl_world *world, uint32_t step)
{
    for (uint32_t i = 0;; i++)
        if (kl_lamp_set(world, (int32_t)i,
                        KL_ONE - (kl_fixed)((7 * step + 13 * i) % 32) * (KL_ONE / 128)) != KL_OK)
            return;
}

static void time_view(Bench *bench, uint32_t index, bool first_pass)
{
    Session *session = bench->session;
    kl_renderer *renderer = bench->target->renderer;
    viewer_place(session->viewer, pose_to_kl(bench->views.poses[index]));
    kl_view view = session_view(session, KL_ONE);

    uint64_t start = platform_nanoseconds();
    if (session->options->relights)
        vary_lamps(session->world, bench->frames_drawn++);
    viewer_draw_hud(session->viewer, renderer, NULL);
    render_target_draw(bench->target, &view);
    uint64_t spent = platform_nanoseconds() - start;

    if (first_pass || spent < bench->best[index])
        bench->best[index] = spent;
    if (first_pass) {
        bench->first[index] = spent;
        const kl_frame frame = kl_renderer_frame(renderer);
        bench->unpainted += frame.unpainted;
        bench->hash = hash_frame(bench->hash, &frame);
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
    results_number(&results, "passes", render_target_passes);
    results_number(&results, "width", bench->width);
    results_number(&results, "height", bench->height);
    results_text(&results, "cpu", cpu_names[bench->session->drawing.cpu]);
    results_number(&results, "threads", bench->session->threads);
    results_text(&results, "hash", hash);
    results_number(&results, "unpainted", bench->unpainted);
    results_end(&results);
}

static bool prepare(Bench *bench)
{
    Views *views = &bench->views;
    const char *path = bench->session->options->views;
    if (!(path ? views_read(views, path)
               : views_turn(views, pose_from_kl(session_view(bench->session, KL_ONE).eye))) ||
        !memory_create_arena(&bench->times, 2 * sizeof(uint64_t) * views->count))
        return false;
    bench->first = (uint64_t *)bench->times.memory;
    bench->best = bench->first + views->count;
    bench->target = render_target_open(bench->session);
    return bench->target;
}

Status bench_run(Session *session)
{
    Bench bench = {.session = session};
    bool prepared = prepare(&bench);
    if (prepared) {
        for (int pass = 0; pass < render_target_passes; pass++)
            for (uint32_t i = 0; i < bench.views.count; i++)
                time_view(&bench, i, pass == 0);
        const kl_frame frame = kl_renderer_frame(bench.target->renderer);
        bench.width = frame.width;
        bench.height = frame.height;
        render_target_close(bench.target);
        print_results(&bench);
    }
    memory_destroy_arena(&bench.times);
    views_destroy(&bench.views);
    return prepared ? STATUS_DONE : STATUS_FAILED;
}
