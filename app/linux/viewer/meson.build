linux_viewer_sources = files(
  'arguments.c',
  'devices.c',
  'level_switcher.c',
  'picture.c',
  'render_target.c',
  'settings.c',
  'settings_keys.c',
  'walk.c',
)
linux_viewer_main = files('main.c')
