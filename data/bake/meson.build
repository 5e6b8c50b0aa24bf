bake_sources = files(
  'bake.c',
  'cell_tables.c',
  'cells.c',
  'dome.c',
  'draft.c',
  'faces_carve.c',
  'faces_merge.c',
  'facets.c',
  'kin_writer.c',
  'partition.c',
  'sheets.c',
  'space.c',
)

bake_needs = [importers, dependency('openmp')]
bake = declare_dependency(
  dependencies: bake_needs,
  link_with: static_library('bake', bake_sources, dependencies: bake_needs))
