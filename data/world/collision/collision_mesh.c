#include "data/world/collision/collision_mesh.h"

static Fixed16 coordinate(const Husk *husk, int axis, Vector place)
{
    int64_t value =
        (vector_dot(husk->placing.column[axis], place) >> 8) + husk->placing.translation.axis[axis];
    return int_clamp(wide_saturate(value), -FIXED16(LEVEL_EXTENT), FIXED16(LEVEL_EXTENT));
}

static bool group_touches(const Husk *husk, const HuskGroup *group, const Box *box)
{
    for (int axis = 0; axis < 3; axis++) {
        Vector least, most;
        for (int i = 0; i < 3; i++) {
            bool rises = husk->placing.column[axis].axis[i] >= 0;
            least.axis[i] = rises ? group->low[i] : group->high[i];
            most.axis[i] = rises ? group->high[i] : group->low[i];
        }
        if (coordinate(husk, axis, least) > box->high.axis[axis] ||
            coordinate(husk, axis, most) < box->low.axis[axis])
            return false;
    }
    return true;
}

/* Returns false if the triangle misses `box`, or has no area. */
static bool place_shard(Shard *shard, const Husk *husk, const Vector places[3], const Box *box)
{
    for (int axis = 0; axis < 3; axis++) {
        Fixed16 low = INT32_MAX, high = -INT32_MAX;
        for (int i = 0; i < 3; i++) {
            shard->corners[i].axis[axis] = coordinate(husk, axis, places[i]);
            low = int_min(low, shard->corners[i].axis[axis]);
            high = int_max(high, shard->corners[i].axis[axis]);
        }
        if (low > box->high.axis[axis] || high < box->low.axis[axis])
            return false;
        shard->bounds.low.axis[axis] = low;
        shard->bounds.high.axis[axis] = high;
    }
    for (int i = 0; i < 3; i++)
        shard->edges[i] =
            vector_unit(vector_subtract(shard->corners[(i + 1) % 3], shard->corners[i]));
    shard->normal = vector_unit(vector_cross(shard->edges[0], shard->edges[1], 30));
    return shard->normal.x || shard->normal.y || shard->normal.z;
}

void husk_visit(const Level *level, const Husk *husk, const Box *box, ShardVisitor *visit,
                void *context)
{
    for (uint32_t i = husk->root; i < level->husk_groups[husk->root].next;) {
        const HuskGroup *group = &level->husk_groups[i];
        bool touches = group_touches(husk, group, box);
        i = touches ? i + 1 : group->next;
        for (uint32_t j = 0; touches && j < group->triangle_count; j++) {
            const uint16_t *corners = level->triangles[group->first_triangle + j].corner;
            Vector places[3];
            for (int k = 0; k < 3; k++)
                places[k] =
                    part_vertex(level->vertex_words, &level->parts[group->part], corners[k]);
            Shard shard;
            if (place_shard(&shard, husk, places, box))
                visit(context, &shard);
        }
    }
}

bool shard_plane(const Shard *shard, int index, Plane *plane)
{
    plane->normal = index ? vector_negate(shard->normal) : shard->normal;
    if (index >= 2) {
        int axis = (index - 2) % 3, first = (axis + 1) % 3, second = (axis + 2) % 3;
        const Vector *edge = &shard->edges[(index - 2) / 3];
        if (!edge->axis[first] || !edge->axis[second])
            return false;
        Vector outward = {0};
        outward.axis[first] = edge->axis[second];
        outward.axis[second] = -edge->axis[first];
        plane->normal =
            vector_unit(shard->normal.axis[axis] < 0 ? vector_negate(outward) : outward);
    }
    plane->distance = -INT32_MAX;
    for (int i = 0; i < 3; i++)
        plane->distance =
            int_max(plane->distance, (Fixed16)(vector_dot(plane->normal, shard->corners[i]) >> 30));
    return true;
}
