bake_sources += files(
  'gate_path.c',
  'mesh_occluders.c',
  'moving_occluders.c',
  'occluders.c',
  'ray_bundle.c',
  'tracer.c',
)
