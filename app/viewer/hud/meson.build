viewer_sources += files(
  'hud.c',
  'pages.c',
  'painter.c',
  'prompt.c',
  'readout.c',
)
