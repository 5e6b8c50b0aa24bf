#include "data/bake/light/nearby.h"

#include <stdlib.h>

enum { MARGIN = 1 };

typedef struct Search {
    const Bounds *boxes, *box;
    int *found;
} Search;

static void give_box(const struct RTCBoundsFunctionArguments *call)
{
    const Bounds *box = (const Bounds *)call->geometryUserPtr + call->primID;
    *call->bounds_o = (struct RTCBounds){box->low.x,  box->low.y,  box->low.z,  0,
                                         box->high.x, box->high.y, box->high.z, 0};
}

Nearby nearby_create(RTCDevice device, Bounds *boxes)
{
    Nearby nearby = {rtcNewScene(device), boxes};
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, COUNT(boxes));
    rtcSetGeometryUserData(geometry, boxes);
    rtcSetGeometryBoundsFunction(geometry, give_box, NULL);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(nearby.scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(nearby.scene);
    return nearby;
}

void nearby_free(Nearby *nearby)
{
    rtcReleaseScene(nearby->scene);
    arrfree(nearby->boxes);
}

static bool consider(struct RTCPointQueryFunctionArguments *call)
{
    Search *search = call->userPtr;
    if (bounds_near(&search->boxes[call->primID], search->box, MARGIN))
        arrput(search->found, (int)call->primID);
    return false; /* the search's radius is unchanged */
}

static int compare_indices(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

int *nearby_find(const Nearby *nearby, const Bounds *box)
{
    Point half = point_scale(point_subtract(box->high, box->low), 0.5);
    Point middle = point_add(box->low, half);
    struct RTCPointQuery sphere = {middle.x, middle.y, middle.z, 0,
                                   point_length(half) + 2 * MARGIN};
    struct RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    Search search = {nearby->boxes, box, NULL};
    rtcPointQuery(nearby->scene, &sphere, &context, consider, &search);
    if (search.found)
        qsort(search.found, COUNT(search.found), sizeof(int), compare_indices);
    return search.found;
}
