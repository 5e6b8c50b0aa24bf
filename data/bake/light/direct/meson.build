bake_sources += files(
  'adaptive_sampler.c',
  'ambient_occlusion.c',
  'direct.c',
  'lamp_light.c',
  'light_sources.c',
  'path_split.c',
  'sector_light.c',
  'stored_lightmaps.c',
  'sun_arc.c',
)
