#include "render/display/image_file.h"

#include <stb_image.h>
#include <stdlib.h>

#include "tests/support/suite.h"

/* The first pixel of the PPM is a newline, which a careless header would swallow. */
START_TEST(another_library_reads_back_a_padded_canvas)
{
    static const char *const names[] = {"a.png", "a.ppm", "A.PPM"};
    static const uint8_t rgb[] = {10, 2, 3, 4, 5, 6, 255, 0, 0, 0, 0, 255};
    uint32_t pixels[] = {0x0A0203, 0x040506, 0x777777, 0xFF0000, 0x0000FF, 0x777777};
    size_t size;
    uint8_t *file =
        image_file_encode(names[_i], &(Canvas){.pixels = pixels, .pitch = 3}, 2, 2, &size);
    ck_assert_int_eq(file[0], _i ? 'P' : 0x89);

    int width, height, channels;
    uint8_t *read = stbi_load_from_memory(file, (int)size, &width, &height, &channels, 0);
    ck_assert(read && width == 2 && height == 2 && channels == 3);
    ck_assert_mem_eq(read, rgb, sizeof rgb);
    stbi_image_free(read);
    free(file);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, another_library_reads_back_a_padded_canvas, 0, 3);
}
