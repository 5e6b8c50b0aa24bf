import_sources += files(
  'bsp_file.c',
  'bsp_scene.c',
  'clip_brushes.c',
  'decompile.c',
  'leaves.c',
  'lightmaps.c',
)
