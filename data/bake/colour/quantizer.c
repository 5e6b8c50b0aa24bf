#include "data/bake/colour/quantizer.h"

#include <math.h>
#include <stdlib.h>

#include "data/bake/colour/nearest_colour.h"
#include "data/base/assert.h"
#include "data/import/base/array.h"

enum { ROUNDS = 12 };

#define UNSEEN 0.005F /* an Oklab distance too small to see */

/* The sums from which a set of bins' mean and error follow. */
typedef struct ColourMoments {
    double weight, sum[3], square[3];
} ColourMoments;

typedef struct ColourCluster {
    HistogramBin *bins;
    int count;
    ColourMoments moments;
    double error;
} ColourCluster;

void quantizer_add(Quantizer *quantizer, Rgb colour, float weight)
{
    if (!(weight > 0))
        return;
    if (!quantizer->slots)
        quantizer->slots = calloc(1 << 3 * CUBE_BITS, sizeof *quantizer->slots);
    int32_t cell = colour_cube_index(colour.red, colour.green, colour.blue),
            *slot = &quantizer->slots[cell];
    if (!*slot) {
        arrput(quantizer->bins, (HistogramBin){.cell = cell});
        *slot = COUNT(quantizer->bins);
    }
    HistogramBin *bin = &quantizer->bins[*slot - 1];
    Oklab added = oklab_from_rgb(colour);
    bin->weight += weight;
    for (int i = 0; i < 3; i++)
        bin->colour.axis[i] += (added.axis[i] - bin->colour.axis[i]) * weight / bin->weight;
}

static void moments_add(ColourMoments *moments, const HistogramBin *bin)
{
    moments->weight += bin->weight;
    for (int i = 0; i < 3; i++) {
        double value = bin->colour.axis[i];
        moments->sum[i] += bin->weight * value;
        moments->square[i] += bin->weight * value * value;
    }
}

static Oklab moments_mean(const ColourMoments *moments)
{
    Oklab mean;
    for (int i = 0; i < 3; i++)
        mean.axis[i] = (float)(moments->sum[i] / moments->weight);
    return mean;
}

static double moments_error(const ColourMoments *moments, int axis)
{
    return moments->square[axis] - moments->sum[axis] * moments->sum[axis] / moments->weight;
}

static ColourCluster cluster_of(HistogramBin *bins, int count)
{
    ColourCluster cluster = {.bins = bins, .count = count};
    for (int i = 0; i < count; i++)
        moments_add(&cluster.moments, &bins[i]);
    for (int axis = 0; axis < 3 && count > 1; axis++)
        cluster.error += moments_error(&cluster.moments, axis);
    /* Plain squared error spends too many colours on rare, distant ones. Multiplying it by the
     * whole weight would neglect them, so the root of the weight is a compromise. */
    cluster.error *= sqrt(cluster.moments.weight);
    return cluster;
}

/* Splits a cluster at its mean, across the axis with most error. Keeps the lower part, and returns
 * the upper. */
static ColourCluster split(ColourCluster *cluster)
{
    int axis = 0;
    for (int i = 1; i < 3; i++)
        axis =
            moments_error(&cluster->moments, i) > moments_error(&cluster->moments, axis) ? i : axis;
    float middle = moments_mean(&cluster->moments).axis[axis];
    HistogramBin *bins = cluster->bins;
    int below = 0, count = cluster->count;
    for (int i = 0; i < count; i++)
        if (bins[i].colour.axis[axis] < middle) {
            HistogramBin moved = bins[i];
            bins[i] = bins[below];
            bins[below++] = moved;
        }
    below = int_clamp(below, 1, count - 1);
    *cluster = cluster_of(bins, below);
    return cluster_of(bins + below, count - below);
}

/* The first guess at a palette, as in median cut: splits whichever cluster has the most error until
 * there are `wanted`, and adds their means. */
static void add_cluster_means(OklabPalette *palette, HistogramBin *bins, int wanted)
{
    ColourCluster clusters[PALETTE_LIMIT] = {cluster_of(bins, COUNT(bins))};
    int count = 1;
    for (; count < wanted; count++) {
        ColourCluster *worst = clusters;
        for (int i = 1; i < count; i++)
            worst = clusters[i].error > worst->error ? &clusters[i] : worst;
        if (worst->error <= 0)
            break;
        clusters[count] = split(worst);
    }
    for (int i = 0; i < count; i++)
        oklab_palette_set(palette, palette->count++, moments_mean(&clusters[i].moments));
}

/* A round of Lloyd's method (k-medians). Each entry from `fixed` on moves toward the median of the
 * bins that are nearest it, which is their mean when each counts for less the farther off it is. */
static void refine_palette(OklabPalette *palette, const HistogramBin *bins, int fixed)
{
    ColourMoments moments[PALETTE_LIMIT] = {0};
    FOR_EACH (bin, bins) {
        int nearest = oklab_palette_nearest(palette, bin->colour);
        HistogramBin pull = *bin;
        pull.weight /=
            sqrtf(oklab_square_distance(oklab_palette_get(palette, nearest), pull.colour)) + UNSEEN;
        moments_add(&moments[nearest], &pull);
    }
    for (int i = fixed; i < palette->count; i++)
        if (moments[i].weight > 0)
            oklab_palette_set(palette, i, moments_mean(&moments[i]));
}

int quantizer_fit(Quantizer *quantizer, Rgb *colours, int fixed, int limit)
{
    ASSERT(fixed <= limit && limit <= PALETTE_LIMIT);
    OklabPalette palette = oklab_palette_of(colours, fixed);
    if (quantizer->bins && limit > fixed)
        add_cluster_means(&palette, quantizer->bins, limit - fixed);
    for (int round = 0; round < ROUNDS; round++)
        refine_palette(&palette, quantizer->bins, fixed);
    for (int i = fixed; i < palette.count; i++)
        colours[i] = oklab_to_rgb(oklab_palette_get(&palette, i));
    return palette.count;
}

void quantizer_free(Quantizer *quantizer)
{
    arrfree(quantizer->bins);
    free(quantizer->slots);
}
