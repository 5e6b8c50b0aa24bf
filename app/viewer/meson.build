viewer_sources += files(
  'checkpoint.c',
  'console.c',
  'eye.c',
  'input.c',
  'replay.c',
  'shortcuts.c',
  'touring.c',
  'viewer.c',
)
subdir('hud')
subdir('tour')
