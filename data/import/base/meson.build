import_sources += files(
  'noise.c',
)
