/* Repeatable noise for generated textures. Results run from 0 to 1, and each seed gives another. */
#pragma once

/* Unrelated from one lattice point to the next. */
double noise_at(int x, int y, int seed);

/* Smooth, with that many bumps across and down the unit square, after which it repeats. */
double noise_smooth(double x, double y, int period_x, int period_y, int seed);

/* The same with three finer layers on top, like cloud. */
double noise_fractal(double x, double y, int period_x, int period_y, int seed);
