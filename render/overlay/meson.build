core_sources += files(
  'font.c',
)
