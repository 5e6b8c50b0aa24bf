#include "tests/support/imported.h"

#include <check.h>
#include <stdio.h>

#include "tests/support/scratch.h"

int warnings_take(Warnings *warnings, char text[WARNINGS_TEXT_SIZE])
{
    int count = 0, length = 0;
    char *spelt = warnings_format(warnings);
    *text = '\0';
    for (int i = 0; i < COUNT(spelt) && length < WARNINGS_TEXT_SIZE; count++) {
        length +=
            snprintf(text + length, WARNINGS_TEXT_SIZE - length, "%s%s", i ? "\n" : "", spelt + i);
        i += (int)strlen(spelt + i) + 1;
    }
    arrfree(spelt);
    warnings_free(warnings);
    return count;
}

Imported imported_from_file(const char *path, const ImportOptions *options)
{
    Warnings warnings = {0};
    Imported imported = {.report.warnings = &warnings};
    imported.succeeded = import_scene(&imported.scene, path, options, &imported.report);
    imported.report.warnings = NULL;
    imported.warning_count = warnings_take(&warnings, imported.warning);
    return imported;
}

Imported imported_from_bytes(const char *bytes, size_t size)
{
    Scratch scratch = scratch_create();
    uint8_t *wad = test_wad((TestTexture[]){{"wall", 16, 16, 1, 2}, {0}});
    scratch_write(&scratch, "test.wad", wad, COUNT(wad));
    arrfree(wad);
    Imported imported = imported_from_file(scratch_write(&scratch, "test.map", bytes, size), NULL);
    scratch_remove(&scratch);
    return imported;
}

Imported imported_from_text(const char *text)
{
    return imported_from_bytes(text, strlen(text));
}

void assert_refused(const char *text, const char *cause)
{
    Imported imported = imported_from_text(text);
    ck_assert_msg(!imported.succeeded, "accepted, but expected '%s'", cause);
    assert_has(imported.report.error, cause);
    ck_assert_ptr_null(strchr(imported.report.error, '\n'));
}

/* These spell the format out byte by byte, so as not to share the reader's idea of it. */
static void put_number(uint8_t **bytes, uint32_t number)
{
    for (int i = 0; i < 4; i++)
        arrput(*bytes, (uint8_t)(number >> 8 * i));
}

static void put_name(uint8_t **bytes, const char *name, size_t size)
{
    for (size_t i = 0; i < size; i++)
        arrput(*bytes, i < strlen(name) ? name[i] : 0);
}

static uint32_t lump_size(const TestTexture *texture)
{
    return 40 + texture->width * texture->height;
}

uint8_t *test_wad(const TestTexture *textures)
{
    int count = 0;
    while (textures[count].name)
        count++;
    uint8_t *wad = NULL;
    put_name(&wad, "WAD2", 4);
    put_number(&wad, count);
    put_number(&wad, 12);
    uint32_t offset = 12 + 32 * count;
    for (const TestTexture *texture = textures; texture->name; offset += lump_size(texture++)) {
        put_number(&wad, offset);
        put_number(&wad, lump_size(texture));
        put_number(&wad, lump_size(texture));
        put_name(&wad, "D", 4);
        put_name(&wad, texture->name, 16);
    }
    for (const TestTexture *texture = textures; texture->name; texture++) {
        put_name(&wad, texture->name, 16);
        put_number(&wad, texture->width);
        put_number(&wad, texture->height);
        for (int mip = 0; mip < 4; mip++)
            put_number(&wad, 40);
        for (int i = 0; i < texture->width * texture->height; i++)
            arrput(wad, i % texture->width < texture->width / 2 ? texture->left : texture->right);
    }
    return wad;
}
