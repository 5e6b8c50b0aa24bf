core_sources += files(
  'level/arena.c',
  'level/cells.c',
  'level/cells_check.c',
  'level/level_check.c',
  'level/level_file.c',
  'level/surfaces_check.c',
  'math/fixed.c',
  'math/hash.c',
  'math/matrix.c',
  'math/vector.c',
)
