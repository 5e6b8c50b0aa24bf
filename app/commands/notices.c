#include "app/commands/notices.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "app/platform/platform.h"

_Static_assert(BANNER_SIZE + NOTICE_SIZE + HUD_AS_TEXT_SIZE <= KL_CAPTION_SIZE,
               "a caption holds a banner, a notice and the HUD");

static uint64_t seconds_from_now(int32_t seconds)
{
    return platform_nanoseconds() + (uint64_t)seconds * 1000000000;
}

static bool has_caption(const Notices *notices)
{
    return kl_screen_describe(notices->screen).has_caption;
}

static void recaption(const Notices *notices)
{
    char caption[KL_CAPTION_SIZE];
    const char *notice = notices->notice_ends ? notices->notice : "";
    snprintf(caption, sizeof caption, "%s%s%s%s%s", notices->banner,
             *notices->banner && *notice ? "\n" : "", notice,
             *notices->banner || *notice ? "\n" : "", notices->hud);
    kl_screen_caption(notices->screen, caption);
}

void notices_show(Notices *notices, NoticeTime time, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notices->notice, sizeof notices->notice, format, arguments);
    va_end(arguments);
    if (has_caption(notices))
        notices->notice_ends = seconds_from_now(time);
    else
        viewer_notice(notices->viewer, notices->notice);
    recaption(notices);
}

static void put_banner(Notices *notices, const char *text, uint64_t ends)
{
    snprintf(notices->banner, sizeof notices->banner, "%s", text);
    notices->banner_ends = ends;
    if (!has_caption(notices))
        viewer_set_banner(notices->viewer, text);
    recaption(notices);
}

void notices_set_banner(Notices *notices, const char *text)
{
    notices->notice_ends = 0;
    if (!has_caption(notices))
        viewer_notice(notices->viewer, "");
    put_banner(notices, text, 0);
}

void notices_flash_banner(Notices *notices, const char *text)
{
    enum { LETTERS_A_SECOND = 40, LONGEST = 12 };
    int32_t seconds = int_min(NOTICE_USUAL + (int32_t)strlen(text) / LETTERS_A_SECOND, LONGEST);
    put_banner(notices, text, seconds_from_now(seconds));
}

void notices_update(Notices *notices)
{
    const uint64_t now = notices->banner_ends || notices->notice_ends ? platform_nanoseconds() : 0;
    if (notices->banner_ends && now >= notices->banner_ends)
        put_banner(notices, "", 0);
    if (notices->notice_ends && now >= notices->notice_ends) {
        notices->notice_ends = 0;
        recaption(notices);
    }
}

void notices_draw_hud(Notices *notices, kl_renderer *renderer)
{
    char text[HUD_AS_TEXT_SIZE];
    Writer writer = text_writer(text, sizeof text);
    viewer_draw_hud(notices->viewer, renderer, has_caption(notices) ? &writer : NULL);
    if (strcmp(text, notices->hud) != 0) {
        memcpy(notices->hud, text, strlen(text) + 1);
        recaption(notices);
    }
}

void notices_end(Notices *notices)
{
    notices->hud[0] = '\0';
    notices_set_banner(notices, "");
}
