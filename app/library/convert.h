/* Between the public vectors and poses and those of data/math, for the library and for clients in
 * this tree that use that arithmetic. */
#pragma once

#include "app/library/kinlamp.h"
#include "data/math/vector.h"

static inline Vector vector_from_kl(kl_vector vector)
{
    return vector_make(vector.x, vector.y, vector.z);
}

static inline kl_vector vector_to_kl(Vector vector)
{
    return (kl_vector){vector.x, vector.y, vector.z};
}

static inline Pose pose_from_kl(kl_pose pose)
{
    return (Pose){vector_from_kl(pose.position), pose.yaw, pose.pitch};
}

static inline kl_pose pose_to_kl(Pose pose)
{
    return (kl_pose){vector_to_kl(pose.position), pose.yaw, pose.pitch};
}
