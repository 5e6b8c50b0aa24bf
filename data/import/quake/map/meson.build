import_sources += files(
  'alignment.c',
  'brush.c',
  'layers.c',
  'map_scene.c',
  'parser.c',
  'prefabs.c',
  'warnings.c',
)
