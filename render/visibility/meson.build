core_sources += files(
  'detail_bsp.c',
  'inlet_walk.c',
  'mover_fragments.c',
)
