/* Value noise for generated textures. Results run from 0 to 1, and depend only on the arguments. */
#pragma once

/* White noise: neighbouring lattice points are unrelated. */
double noise_at(int x, int y, int seed);

/* Interpolated noise that tiles the unit square, with a lattice of period_x by period_y cells. */
double noise_smooth(double x, double y, int period_x, int period_y, int seed);

/* Fractal noise: the sum of four octaves of noise_smooth(). */
double noise_fractal(double x, double y, int period_x, int period_y, int seed);
