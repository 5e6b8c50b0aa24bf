import_sources += files(
  'affine.c',
  'plane_pool.c',
  'polygon.c',
)
