#include "data/level/level_check.h"

bool check_run(uint32_t *taken, uint32_t first, uint32_t count, uint32_t length)
{
    if (first != *taken || !check_range(first, count, length))
        return false;
    *taken += count;
    return true;
}

bool check_position(Vector point)
{
    for (int i = 0; i < 3; i++)
        if (wide_abs(point.axis[i]) > FIXED16(LEVEL_EXTENT))
            return false;
    return true;
}

bool check_pose(Pose pose)
{
    return check_position(pose.position) && wide_abs(pose.pitch) <= FIXED16(90);
}

bool check_box(const Box *box)
{
    return check_position(box->low) && check_position(box->high) && box_overlaps(box, box);
}

static bool check_travel(const Box *box, Vector travel)
{
    for (int i = 0; i < 3; i++)
        if ((int64_t)box->low.axis[i] + travel.axis[i] < FIXED16(-LEVEL_EXTENT) ||
            (int64_t)box->high.axis[i] + travel.axis[i] > FIXED16(LEVEL_EXTENT))
            return false;
    return true;
}

bool check_path(const Level *level, const Mover *mover, const Box *box)
{
    if (mover->path_point_count > PATH_POINT_LIMIT ||
        !check_range(mover->first_path_point, mover->path_point_count, level->path_point_count))
        return false;
    for (uint32_t i = 0; i < mover->path_point_count; i++)
        if (!check_travel(box, level->path_points[mover->first_path_point + i].offset))
            return false;
    return check_travel(box, mover->travel);
}

bool check_unit(Vector unit)
{
    enum { COARSE_BITS = 20 }; /* few enough that no vector's square overflows */
    const int64_t one = (int64_t)1 << 2 * COARSE_BITS;
    Vector coarse = vector_scale(unit, 1, 30 - COARSE_BITS);
    return wide_abs(vector_dot(coarse, coarse) - one) < one / FIXED16_ONE;
}

bool check_plane(const Plane *plane)
{
    return check_unit(plane->normal) && wide_abs(plane->distance) <= FIXED16(2 * LEVEL_EXTENT);
}

static const char *header_check(const Level *level)
{
    if (level->header_count != 1)
        return "it has no header";
    if (level->names_size == 0 || level->names[0] || level->names[level->names_size - 1])
        return "its names are malformed";
    if (level->warnings_size && level->warnings[level->warnings_size - 1])
        return "its warnings are malformed";
    const LevelHeader *header = level->header;
    if (!check_box(&header->bounds) || !check_pose(header->start) ||
        header->title >= level->names_size || header->fog < 0 || header->fog > FIXED16(FOG_LIMIT) ||
        header->horizon < 0 ||
        !check_range(header->first_dome_facet, header->dome_facet_count, level->facet_count))
        return "its header is out of range";
    return NULL;
}

const char *level_check(const Level *level)
{
    const char *fault = header_check(level);
    fault = fault ? fault : cells_check(level);
    fault = fault ? fault : surfaces_check(level);
    fault = fault ? fault : solids_check(level);
    fault = fault ? fault : triggers_check(level);
    fault = fault ? fault : path_lamps_check(level);
    fault = fault ? fault : stops_check(level);
    fault = fault ? fault : entities_check(level);
    fault = fault ? fault : models_check(level);
    return fault;
}
