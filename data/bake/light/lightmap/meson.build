bake_sources += files(
  'lightmap.c',
  'parallel_for.c',
  'path_lightmaps.c',
  'sample_grid.c',
  'sample_region.c',
  'smooth_normals.c',
  'surface_poses.c',
)
