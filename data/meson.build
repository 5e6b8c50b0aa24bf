core_sources += files(
  'level/arena.c',
  'level/cells.c',
  'level/cells_check.c',
  'level/daylight.c',
  'level/level_check.c',
  'level/level_file.c',
  'level/level_open.c',
  'level/movers.c',
  'level/rovers_check.c',
  'level/models_check.c',
  'level/solids_check.c',
  'level/stops_check.c',
  'level/surfaces.c',
  'level/surfaces_check.c',
  'level/wiring_check.c',
  'math/fixed.c',
  'math/hash.c',
  'math/matrix.c',
  'math/vector.c',
)

# The part of the importers that the player needs too.
file_access = declare_dependency(
  link_with: static_library('file_access',
    'import/any_case.c',
    'import/archive.c',
    'import/doom/directory.c',
    'import/file_bytes.c',
    'import/pak.c',
    include_directories: root, build_by_default: false))
