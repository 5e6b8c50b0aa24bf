#include "app/commands/recording.h"

#include "app/platform/message.h"
#include "app/platform/platform.h"

enum { SAVING_NANOSECONDS = 1000000000 };

bool recording_begin(Recording *recording, const char *path, const kl_level *level)
{
    const char *fault = platform_check_output(path, FILE_REPLAY);
    if (fault)
        message_error("%s: cannot write it: %s", path, fault);
    if (fault || !memory_create_arena(&recording->text, RECORDING_SIZE))
        return false;
    recording->path = path;
    recording->recorder = recorder_begin((char *)recording->text.memory, RECORDING_SIZE, level);
    return true;
}

/* Adds what is new to the file, and writes it all again if that cannot be done. */
static const char *write_unsaved(Recording *recording)
{
    recorder_flush(&recording->recorder);
    const char *text = (const char *)recording->text.memory;
    size_t size = (size_t)(recording->recorder.writer.next - text), saved = recording->saved_size;
    if (size == saved)
        return NULL;
    bool is_added = saved && !platform_append_file(recording->path, text, saved, size);
    const char *fault = is_added ? NULL : platform_write_file(recording->path, text, size);
    recording->saved_size = fault ? 0 : size;
    return fault;
}

void recording_keep_up(Recording *recording)
{
    uint64_t now = recording->path ? platform_nanoseconds() : 0;
    if (!recording->path || now < recording->next_saving)
        return;
    if (recording->next_saving && !platform_is_stream(recording->path))
        write_unsaved(recording);
    recording->next_saving = now + SAVING_NANOSECONDS;
}

bool recording_save(Recording *recording)
{
    const char *fault = recording->path ? write_unsaved(recording) : NULL;
    if (fault)
        message_error("%s: cannot write it: %s", recording->path, fault);
    else if (recording->recorder.is_full)
        message_note("%s: the walk was too long, so only its start is there", recording->path);
    return !fault;
}

void recording_abandon(Recording *recording)
{
    recording->path = NULL;
}

bool recording_end(Recording *recording, bool has_failed)
{
    bool is_saved = (has_failed && !recording->saved_size) || recording_save(recording);
    memory_destroy_arena(&recording->text);
    *recording = (Recording){0};
    return is_saved;
}
