core_sources += files(
  'fixed.c',
  'hash.c',
  'matrix.c',
  'vector.c',
)
