core_sources += files(
  'inks.c',
  'perspective.c',
  'quad_lighting.c',
  'surface_builder.c',
  'surface_cache.c',
  'texture_animation.c',
)
