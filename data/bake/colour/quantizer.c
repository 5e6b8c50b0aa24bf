#include "data/bake/colour/quantizer.h"

#include <math.h>
#include <stdlib.h>

#include "data/bake/colour/nearest_colour.h"
#include "data/import/base/array.h"

enum { ROUNDS = 12 };

#define UNSEEN 0.005F /* a distance too small to see */

/* The sums from which a set of specks' mean and error follow. */
typedef struct Moments {
    double weight, sum[3], square[3];
} Moments;

typedef struct Cluster {
    Speck *specks;
    int count;
    Moments moments;
    double error;
} Cluster;

void cloud_add(Cloud *cloud, Rgb colour, float weight)
{
    if (!(weight > 0))
        return;
    if (!cloud->places)
        cloud->places = calloc(1 << 3 * CUBE_BITS, sizeof *cloud->places);
    int32_t cell = cube_cell(colour.red, colour.green, colour.blue), *place = &cloud->places[cell];
    if (!*place) {
        arrput(cloud->specks, (Speck){.cell = cell});
        *place = COUNT(cloud->specks);
    }
    Speck *speck = &cloud->specks[*place - 1];
    Oklab added = oklab_from_rgb(colour);
    speck->weight += weight;
    for (int i = 0; i < 3; i++)
        speck->colour.axis[i] += (added.axis[i] - speck->colour.axis[i]) * weight / speck->weight;
}

static void moments_add(Moments *moments, const Speck *speck)
{
    moments->weight += speck->weight;
    for (int i = 0; i < 3; i++) {
        double value = speck->colour.axis[i];
        moments->sum[i] += speck->weight * value;
        moments->square[i] += speck->weight * value * value;
    }
}

static Oklab moments_mean(const Moments *moments)
{
    Oklab mean;
    for (int i = 0; i < 3; i++)
        mean.axis[i] = (float)(moments->sum[i] / moments->weight);
    return mean;
}

static double moments_error(const Moments *moments, int axis)
{
    return moments->square[axis] - moments->sum[axis] * moments->sum[axis] / moments->weight;
}

static Cluster cluster_of(Speck *specks, int count)
{
    Cluster cluster = {.specks = specks, .count = count};
    for (int i = 0; i < count; i++)
        moments_add(&cluster.moments, &specks[i]);
    for (int axis = 0; axis < 3 && count > 1; axis++)
        cluster.error += moments_error(&cluster.moments, axis);
    /* Squared error favours rare, distant colours, and this product with the whole weight would be
     * the mean error, which neglects them. */
    cluster.error *= sqrt(cluster.moments.weight);
    return cluster;
}

/* Cuts through the mean, across the axis with most error, and returns one of the parts. */
static Cluster split(Cluster *cluster)
{
    int axis = 0;
    for (int i = 1; i < 3; i++)
        axis =
            moments_error(&cluster->moments, i) > moments_error(&cluster->moments, axis) ? i : axis;
    float middle = moments_mean(&cluster->moments).axis[axis];
    Speck *specks = cluster->specks;
    int below = 0, count = cluster->count;
    for (int i = 0; i < count; i++)
        if (specks[i].colour.axis[axis] < middle) {
            Speck moved = specks[i];
            specks[i] = specks[below];
            specks[below++] = moved;
        }
    below = int_clamp(below, 1, count - 1);
    *cluster = cluster_of(specks, below);
    return cluster_of(specks + below, count - below);
}

/* A first guess: split whichever cluster has the most error, until there are enough. */
static void add_cluster_means(Swatches *swatches, Speck *specks, int wanted)
{
    Cluster clusters[256] = {cluster_of(specks, COUNT(specks))};
    int count = 1;
    for (; count < wanted; count++) {
        Cluster *worst = clusters;
        for (int i = 1; i < count; i++)
            worst = clusters[i].error > worst->error ? &clusters[i] : worst;
        if (worst->error <= 0)
            break;
        clusters[count] = split(worst);
    }
    for (int i = 0; i < count; i++)
        swatches_set(swatches, swatches->count++, moments_mean(&clusters[i].moments));
}

/* A round of Lloyd's method. Each swatch moves toward the median of the specks that are nearest it,
 * which is their mean when each counts for less the farther off it is. */
static void settle(Swatches *swatches, const Speck *specks, int fixed)
{
    Moments moments[256] = {0};
    FOR_EACH (speck, specks) {
        int nearest = swatches_nearest(swatches, speck->colour);
        Speck pull = *speck;
        pull.weight /=
            sqrtf(oklab_square_distance(swatches_get(swatches, nearest), pull.colour)) + UNSEEN;
        moments_add(&moments[nearest], &pull);
    }
    for (int i = fixed; i < swatches->count; i++)
        if (moments[i].weight > 0)
            swatches_set(swatches, i, moments_mean(&moments[i]));
}

int cloud_fit(Cloud *cloud, Rgb *palette, int fixed, int limit)
{
    Swatches swatches = swatches_of(palette, fixed);
    if (cloud->specks && limit > fixed)
        add_cluster_means(&swatches, cloud->specks, limit - fixed);
    for (int round = 0; round < ROUNDS; round++)
        settle(&swatches, cloud->specks, fixed);
    for (int i = fixed; i < swatches.count; i++)
        palette[i] = oklab_to_rgb(swatches_get(&swatches, i));
    return swatches.count;
}

void cloud_free(Cloud *cloud)
{
    arrfree(cloud->specks);
    free(cloud->places);
}
