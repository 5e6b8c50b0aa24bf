core_sources += files(
  'font.c',
  'overlay.c',
)
