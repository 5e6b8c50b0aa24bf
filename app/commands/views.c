#include "app/commands/views.h"

#include <inttypes.h>
#include <string.h>

#include "app/commands/options.h"
#include "app/platform/message.h"
#include "app/platform/platform.h"

enum { TURN_STEPS = 256, FILE_LIMIT = 1 << 20 };

static bool make_room(Views *views, uint32_t count)
{
    *views = (Views){.count = count};
    if (!memory_create_arena(&views->arena, count * sizeof(Pose)))
        return false;
    views->poses = (Pose *)views->arena.memory;
    return true;
}

/* How much of a line comes before its comment. It is 0 if that much is blank. */
static size_t useful_length(const char *line)
{
    size_t length = strcspn(line, "#\r\n");
    for (size_t i = 0; i < length; i++)
        if (line[i] == '/' && line[i + 1] == '/')
            length = i;
    return strspn(line, " \t") < length ? length : 0;
}

/* A line ends in LF, CR LF or CR. */
static const char *next_line(const char *line)
{
    line += strcspn(line, "\r\n");
    line += *line == '\r';
    return line + (*line == '\n');
}

/* Returns how many poses there are, or 0 after an error. With no `poses` it only counts. */
static uint32_t parse(Pose *poses, const char *text, const char *path)
{
    uint32_t count = 0;
    for (uint32_t number = 1; *text; text = next_line(text), number++) {
        size_t length = useful_length(text);
        if (!length)
            continue;
        Pose pose;
        const char *expected = options_read_pose(text, length, poses ? &poses[count] : &pose);
        if (expected) {
            message_error("%s:%" PRIu32 ": expected %s", path, number, expected);
            return 0;
        }
        count++;
    }
    if (!count)
        message_error("%s: it has no poses; give one X Y Z YAW PITCH a line", path);
    return count;
}

static bool read_text(Views *views, const Arena *file, const char *path)
{
    static const char utf8_mark[] = "\xEF\xBB\xBF";
    const char *text = (const char *)file->memory;
    if (strlen(text) != file->used) {
        message_error("%s: it is not plain text; save it as UTF-8", path);
        return false;
    }
    if (strncmp(text, utf8_mark, strlen(utf8_mark)) == 0)
        text += strlen(utf8_mark);
    uint32_t count = parse(NULL, text, path);
    return count && make_room(views, count) && parse(views->poses, text, path);
}

bool views_read(Views *views, const char *path)
{
    Arena file;
    if (!platform_read_file(&file, path, FILE_LIMIT))
        return false;
    bool read = read_text(views, &file, path);
    memory_destroy_arena(&file);
    return read;
}

bool views_turn(Views *views, Pose start)
{
    if (!make_room(views, TURN_STEPS))
        return false;
    for (int32_t i = 0; i < TURN_STEPS; i++) {
        views->poses[i] = start;
        views->poses[i].yaw = start.yaw % FIXED16(360) + i * (FIXED16(360) / TURN_STEPS);
    }
    return true;
}

void views_destroy(Views *views)
{
    memory_destroy_arena(&views->arena);
}
