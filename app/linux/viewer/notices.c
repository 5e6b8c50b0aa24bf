#include "app/linux/viewer/notices.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "app/linux/os/clock.h"

static bool has_caption(const Notices *notices)
{
    return notices->display->functions->caption;
}

static void recaption(Notices *notices)
{
    Display *display = notices->display;
    const char *notice = notices->notice_ends ? notices->notice : "";
    snprintf(notices->caption, sizeof notices->caption, "%s%s%s%s%s", notices->banner,
             *notices->banner && *notice ? "\n" : "", notice,
             *notices->banner || *notice ? "\n" : "", notices->hud);
    if (display->functions->caption)
        display->functions->caption(display, *notices->caption ? notices->caption : NULL);
    display->is_stale = true;
}

void notices_show(Notices *notices, NoticeTime time, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notices->notice, sizeof notices->notice, format, arguments);
    va_end(arguments);
    if (has_caption(notices))
        notices->notice_ends = clock_now() + (int64_t)time * SECOND;
    else
        viewer_notice(notices->viewer, notices->notice);
    recaption(notices);
}

static void put_banner(Notices *notices, const char *text, int64_t ends)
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
    put_banner(notices, text, clock_now() + (int64_t)seconds * SECOND);
}

void notices_update(Notices *notices, int64_t now)
{
    if (notices->banner_ends && now >= notices->banner_ends)
        put_banner(notices, "", 0);
    if (notices->notice_ends && now >= notices->notice_ends) {
        notices->notice_ends = 0;
        recaption(notices);
    }
}

void notices_draw_hud(Notices *notices, kl_renderer *renderer)
{
    char text[SPELT_HUD_SIZE];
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
