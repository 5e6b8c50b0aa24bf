#include "render/display/file/image_file.h"

#include <stb_image.h>
#include <stdlib.h>

#include "tests/support/suite.h"

START_TEST(another_library_reads_back_a_padded_frame)
{
    static const uint8_t rgb[] = {10, 2, 3, 4, 5, 6, 255, 0, 0, 0, 0, 255};
    static const uint32_t colours[256] = {0x0A0203, 0x040506, 0x777777, 0xFF0000, [255] = 0x0000FF};
    uint8_t pixels[] = {0, 1, 2, 3, 255, 2};
    size_t size;
    uint8_t *file = image_file_encode(&(Frame){pixels, 2, 2, .pitch = 3}, colours, &size);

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
    tcase_add_test(tests, another_library_reads_back_a_padded_frame);
}
