#include "app/library/handles.h"

#include "data/base/text.h"

_Static_assert(KL_ONE == FIXED16_ONE && KL_UNIT == FIXED30_ONE && KL_HOUR == FIXED24_ONE &&
                   KL_EXTENT - LEVEL_EXTENT == 0 && KL_TICKS_A_SECOND - TICKS_A_SECOND == 0 &&
                   KL_NONE - NO_MOVER == 0 && KL_NONE - NO_NODE == 0,
               "the header has the engine's numbers");

kl_status error_set(kl_error *error, kl_status status, const char *message)
{
    if (error) {
        Writer writer = text_writer(error->message, sizeof error->message);
        text_write(&writer, message);
        error->status = status;
    }
    return status;
}

kl_status world_refuse(kl_world *world, const char *message)
{
    return error_set(world ? &world->error : NULL, KL_ERROR_ARGUMENT, message);
}

size_t allocation_size(size_t used)
{
    return used + ARENA_ALIGNMENT - 1;
}

bool allocation_make(Allocation *allocation, const kl_allocator *allocator, Arena *arena,
                     kl_error *error)
{
    enum { KILOBYTE = 1024 };
    size_t size = allocation_size(arena->used);
    uint8_t *memory =
        arena->used < ARENA_SIZE_LIMIT ? allocator->allocate(allocator->context, size) : NULL;
    if (!memory) {
        char message[sizeof "there is not enough memory for 4294967295 KB"];
        Writer writer = text_writer(message, sizeof message);
        text_write(&writer, "there is not enough memory for ");
        text_write_whole(&writer, (uint32_t)wide_saturate((int64_t)(size / KILOBYTE) + 1));
        text_write(&writer, " KB");
        error_set(error, KL_ERROR_MEMORY, message);
        return false;
    }
    *allocation = (Allocation){*allocator, memory, size};
    *arena = (Arena){memory + -(uintptr_t)memory % ARENA_ALIGNMENT, arena->used, 0};
    error_set(error, KL_OK, "");
    return true;
}

void allocation_release(Allocation allocation)
{
    if (allocation.allocator.release)
        allocation.allocator.release(allocation.allocator.context, allocation.memory,
                                     allocation.size);
}
