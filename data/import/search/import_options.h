/* The command-line options that affect an import. */
#pragma once

/* All zero is the default. */
typedef struct ImportOptions {
    const char *const *wad_paths; /* more folders to look for textures in */
    int wad_path_count;
    const char *map;  /* which level of an archive, or NULL */
    double scale;     /* units for each of a bare model's, or for each pixel of a height map */
    char up;          /* a bare model's 'x', 'y' or 'z' */
    const char *iwad; /* the Doom WAD that gives what the source lacks, or NULL */
} ImportOptions;
