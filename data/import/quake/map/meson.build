import_sources += files(
  'entity_warnings.c',
  'layers.c',
  'map_brush.c',
  'map_scene.c',
  'parser.c',
  'prefabs.c',
  'texture_alignment.c',
)
