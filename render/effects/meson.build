core_sources += files(
  'atmosphere.c',
  'fade.c',
  'filters.c',
  'flares.c',
  'fog.c',
  'rain.c',
  'translucency.c',
)
