/* Repeatable noise for generated textures. Results run from 0 to 1, and each seed gives another. */
#pragma once

/* Unrelated from one lattice point to the next. */
double noise_at(int x, int y, int seed);

/* Smooth, with that many bumps across and down the unit square, after which it repeats. */
double noise_smooth(double x, double y, int across, int down, int seed);

/* The same with three finer layers on top, like cloud. */
double noise_layers(double x, double y, int across, int down, int seed);
