core_sources += files(
  'camera.c',
  'palette.c',
  'view.c',
)
