#include "render/display/vga/vga.h"

#include <dpmi.h>
#include <go32.h>
#include <pc.h>
#include <stddef.h>
#include <sys/movedata.h>

enum { DAC_READ_INDEX = 0x3C7, DAC_WRITE_INDEX = 0x3C8, DAC_DATA = 0x3C9, STATUS = 0x3DA };
enum { IN_RETRACE = 8, MODE_13H = 0x13, KILOBYTE = 1024 };
enum { GET_MODE = 0x0F00, VESA_DESCRIBE = 0x4F01, VESA_SET_MODE = 0x4F02, VESA_SET_BANK = 0x4F05 };
enum { VESA_DONE = 0x004F, MODE_SUPPORTED = 1, WINDOW_WRITABLE = 4 };

typedef struct VgaMode {
    uint16_t number;
    int32_t width, height;
} VgaMode;

static const VgaMode MODES[] = {
    {MODE_13H, VGA_WIDTH, VGA_HEIGHT}, {0x101, 640, 480}, {0x103, 800, 600}, {0x105, 1024, 768}};

/* The start of VESA's ModeInfoBlock. */
typedef struct VesaModeInfo {
    uint16_t attributes;
    uint8_t window_attributes[2];
    uint16_t granularity_kilobytes, window_kilobytes, window_segments[2];
    uint32_t window_function;
    uint16_t pitch;
} VesaModeInfo;

/* Calls the video BIOS, with ES:DI at the transfer buffer. Returns AX. */
static uint16_t call_bios(uint16_t ax, uint16_t bx, uint16_t cx, uint16_t dx)
{
    __dpmi_regs r = {.x = {.ax = ax, .bx = bx, .cx = cx, .dx = dx}};
    r.x.es = __tb / 16;
    r.x.di = __tb % 16;
    __dpmi_int(0x10, &r);
    return r.x.ax;
}

static bool describe(uint16_t mode, VesaModeInfo *info)
{
    *info = (VesaModeInfo){MODE_SUPPORTED, {WINDOW_WRITABLE}, 64, 64, {0xA000}, 0, VGA_WIDTH};
    if (mode == MODE_13H)
        return true;
    if (call_bios(VESA_DESCRIBE, 0, mode, 0) != VESA_DONE)
        return false;
    dosmemget(__tb, sizeof *info, info);
    return info->attributes & MODE_SUPPORTED && info->granularity_kilobytes &&
           info->window_kilobytes;
}

const char *vga_choose(Vga *vga, int32_t width, int32_t height)
{
    const VgaMode *mode = MODES;
    while (width > mode->width || height > mode->height)
        if (++mode == MODES + sizeof MODES / sizeof *MODES)
            return "DOS shows 1024x768 at most";
    VesaModeInfo info;
    if (!describe(mode->number, &info))
        return "this card has no VESA mode for it; load a VESA driver, or stay within 320x200";
    uint8_t window = !(info.window_attributes[0] & WINDOW_WRITABLE);
    *vga = (Vga){.mode = mode->number,
                 .mode_before = call_bios(GET_MODE, 0, 0, 0) & 0x7F,
                 .pitch = info.pitch,
                 .origin = (mode->height - height) / 2 * info.pitch + (mode->width - width) / 2,
                 .window = info.window_segments[window] * 16UL,
                 .bank_size = info.window_kilobytes * (uint32_t)KILOBYTE,
                 .granules_a_bank = info.window_kilobytes / info.granularity_kilobytes,
                 .window_number = window};
    return NULL;
}

bool vga_enter(Vga *vga)
{
    vga->bank = 0;
    for (int i = 0; i < 256; i++)
        vga->loaded[i] = UINT32_MAX;
    if (vga->mode != MODE_13H)
        return call_bios(VESA_SET_MODE, vga->mode, 0, 0) == VESA_DONE;
    call_bios(MODE_13H, 0, 0, 0);
    return (call_bios(GET_MODE, 0, 0, 0) & 0x7F) == MODE_13H;
}

void vga_leave(const Vga *vga)
{
    call_bios(vga->mode_before, 0, 0, 0);
}

void vga_wait_for_retrace(void)
{
    while (inportb(STATUS) & IN_RETRACE)
        continue;
    while (!(inportb(STATUS) & IN_RETRACE))
        continue;
}

static void load_palette(Vga *vga, const uint32_t palette[256])
{
    for (int i = 0; i < 256; i++) {
        if (vga->loaded[i] == palette[i])
            continue;
        vga->loaded[i] = palette[i];
        outportb(DAC_WRITE_INDEX, i);
        for (int shift = 16; shift >= 0; shift -= 8)
            outportb(DAC_DATA, (palette[i] >> shift & 0xFF) >> 2);
    }
}

static void copy_run(Vga *vga, uint8_t *pixels, uint32_t offset, uint32_t count, bool to_card)
{
    while (count) {
        uint32_t bank = offset / vga->bank_size, within = offset % vga->bank_size;
        uint32_t part = count < vga->bank_size - within ? count : vga->bank_size - within;
        if (bank != vga->bank)
            call_bios(VESA_SET_BANK, vga->window_number, 0, bank * vga->granules_a_bank);
        vga->bank = bank;
        if (to_card)
            dosmemput(pixels, part, vga->window + within);
        else
            dosmemget(vga->window + within, part, pixels);
        pixels += part;
        offset += part;
        count -= part;
    }
}

static void copy_frame(Vga *vga, const Frame *frame, bool to_card)
{
    bool is_one_run = frame->width == frame->pitch && (uint32_t)frame->pitch == vga->pitch;
    int32_t rows = is_one_run ? frame->height : 1;
    for (int32_t y = 0; y < frame->height; y += rows)
        copy_run(vga, frame->pixels + (size_t)y * frame->pitch, vga->origin + y * vga->pitch,
                 rows * frame->width, to_card);
}

void vga_show(Vga *vga, const Frame *frame, const uint32_t palette[256])
{
    load_palette(vga, palette);
    copy_frame(vga, frame, true);
}

void vga_read(Vga *vga, const Frame *frame, Palette *palette)
{
    Rgb colours[256];
    outportb(DAC_READ_INDEX, 0);
    for (Rgb *colour = colours; colour < colours + 256; colour++) {
        colour->red = inportb(DAC_DATA) << 2;
        colour->green = inportb(DAC_DATA) << 2;
        colour->blue = inportb(DAC_DATA) << 2;
    }
    palette_set(palette, colours, true);
    copy_frame(vga, frame, false);
}
