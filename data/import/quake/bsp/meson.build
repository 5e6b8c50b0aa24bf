import_sources += files(
  'brushes.c',
  'bsp_scene.c',
  'clips.c',
  'file.c',
  'leaves.c',
  'light.c',
)
