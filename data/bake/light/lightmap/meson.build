bake_sources += files(
  'lightmap.c',
  'lightmap_grid.c',
  'parallel_for.c',
  'path_lightmaps.c',
  'sample_region.c',
  'smooth_normals.c',
  'surface_poses.c',
)
