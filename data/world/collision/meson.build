core_sources += files(
  'broadphase.c',
  'collision_mesh.c',
  'ground.c',
  'liquids.c',
  'ray_cast.c',
  'slide.c',
  'sweep.c',
  'unstick.c',
)
