bake_sources += files(
  'entities.c',
  'liquids.c',
  'path_lamps.c',
  'solids.c',
  'triggers.c',
)
