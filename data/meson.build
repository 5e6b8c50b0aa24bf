core_sources += files(
  'level/arena.c',
  'math/fixed.c',
  'math/hash.c',
  'math/matrix.c',
  'math/vector.c',
)
