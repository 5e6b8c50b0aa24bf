import_sources += files(
  'search.c',
)
