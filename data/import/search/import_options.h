/* The command-line options that affect an import. */
#pragma once

/* Zero is the default of every option. */
typedef struct ImportOptions {
    const char *const *wad_paths; /* more folders to look for textures in */
    int wad_path_count;
    const char *map; /* which level of an archive, or NULL */
    double scale;    /* units for each of a standalone model's, or for each pixel of a height map */
    char up;         /* a standalone model's up axis: 'x', 'y' or 'z' */
    const char *iwad; /* the Doom WAD that gives what the source lacks, or NULL */
} ImportOptions;
