core_sources += files(
  'broadphase.c',
  'collision_mesh.c',
  'ground.c',
  'liquids.c',
  'model_cast.c',
  'ray_cast.c',
  'slide.c',
  'sweep.c',
  'unstick.c',
)
