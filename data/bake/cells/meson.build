bake_sources += files(
  'bsp.c',
  'cell_tables.c',
  'cells.c',
  'csg.c',
  'faces_merge.c',
  'facets.c',
  'leak.c',
  'portals.c',
  'sky_dome.c',
  'surface_layout.c',
)
