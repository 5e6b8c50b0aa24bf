#include "data/import/doom/pictures.h"

#include <string.h>

#include "data/import/textures/textures.h"

enum { COLUMN_END = 255, POST_HEADER_SIZE = 3, POST_PADDING = 1 };

DoomPictureHeader picture_header(const FileBytes *picture)
{
    DoomPictureHeader header;
    bool is_valid = file_read(picture, 0, &header, sizeof header) && header.width > 0 &&
                    header.width <= TEXTURE_SIZE_LIMIT && header.height > 0 &&
                    header.height <= TEXTURE_SIZE_LIMIT &&
                    file_holds(picture, sizeof header, header.width * sizeof(uint32_t));
    return is_valid ? header : (DoomPictureHeader){0};
}

bool picture_is_png(const FileBytes *picture)
{
    static const char SIGNATURE[] = "\x89PNG\r\n\x1A\n";
    return picture->size >= strlen(SIGNATURE) &&
           memcmp(picture->bytes, SIGNATURE, strlen(SIGNATURE)) == 0;
}

const char *picture_error(const FileBytes *picture)
{
    if (!picture->size)
        return "is missing";
    if (picture_is_png(picture))
        return "is a PNG, which is not read";
    return picture_header(picture).width ? NULL : "is damaged or of an unknown kind";
}

SceneTexture picture_canvas(const char *name, int width, int height)
{
    SceneTexture canvas = texture_create(name, width, height);
    for (int i = 0; i < width * height; i++)
        canvas.texels[i].kind = TEXEL_CLEAR;
    return canvas;
}

bool picture_draw(SceneTexture *canvas, const FileBytes *picture, int left, int top,
                  const Rgb palette[256], int64_t *budget)
{
    int end = int_min(left + picture_header(picture).width, canvas->width);
    bool is_whole = true;
    for (int x = int_max(left, 0); x < end && --*budget > 0; x++) {
        uint32_t at = 0;
        file_read(picture, sizeof(DoomPictureHeader) + (x - left) * sizeof at, &at, sizeof at);
        int row = -1;
        while (*budget > 0 && file_holds(picture, at, POST_HEADER_SIZE) &&
               row < TEXTURE_SIZE_LIMIT) {
            const uint8_t *post = picture->bytes + at;
            int length = post[1];
            if (post[0] == COLUMN_END || !file_holds(picture, at, POST_HEADER_SIZE + length))
                break;
            /* In a tall patch, rows past 254 are relative. */
            row = post[0] + (post[0] <= row ? row : 0);
            for (int i = 0, y = top + row; i < length && y < canvas->height; i++, y++)
                if (y >= 0)
                    canvas->texels[y * canvas->width + x] =
                        (SceneTexel){palette[post[POST_HEADER_SIZE + i]], TEXEL_PLAIN};
            at += POST_HEADER_SIZE + length + POST_PADDING;
            *budget -= POST_HEADER_SIZE + length;
        }
        is_whole &= file_holds(picture, at, 1) && picture->bytes[at] == COLUMN_END;
    }
    return is_whole;
}
