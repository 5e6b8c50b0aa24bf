/* Writes the palette in which the editor shows a WAD2's textures, on standard output. */
#include <stdio.h>
#include <stdlib.h>

#include "data/import/quake/textures/palette.h"

int main(void)
{
    QuakePalette palette = quake_palette();
    bool written = fwrite(&palette, sizeof palette, 1, stdout) == 1 && fflush(stdout) == 0;
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
