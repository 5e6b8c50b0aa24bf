/* Embree 3 or 4, whichever is installed, behind one set of calls. */
#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>

static inline void embree_occluded(const int *valid, RTCScene scene, struct RTCRay16 *rays,
                                   bool is_coherent)
{
    struct RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    if (is_coherent)
        arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    rtcOccluded16(valid, scene, rays, &arguments);
}

static inline void embree_intersect(const int *valid, RTCScene scene, struct RTCRayHit16 *rays)
{
    struct RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    rtcIntersect16(valid, scene, rays, &arguments);
}

#else
#include <embree3/rtcore.h>

static inline void embree_occluded(const int *valid, RTCScene scene, struct RTCRay16 *rays,
                                   bool is_coherent)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    if (is_coherent)
        context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    rtcOccluded16(valid, scene, &context, rays);
}

static inline void embree_intersect(const int *valid, RTCScene scene, struct RTCRayHit16 *rays)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    rtcIntersect16(valid, scene, &context, rays);
}

#endif
