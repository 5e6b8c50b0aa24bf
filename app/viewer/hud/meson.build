core_sources += files(
  'hud.c',
  'pages.c',
  'readout.c',
)
