bake_sources += files(
  'liquids.c',
  'path_lamps.c',
  'solids.c',
  'triggers.c',
)
