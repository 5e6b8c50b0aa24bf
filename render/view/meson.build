core_sources += files(
  'camera.c',
  'frustum_clip.c',
  'palette.c',
  'view.c',
)
