dos_viewer_sources = files(
  'arguments.c',
  'crash.c',
  'picture.c',
  'render_target.c',
  'walk.c',
)
dos_viewer_main = files('main.c')
