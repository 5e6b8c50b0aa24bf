core_sources += files(
  'dynamic_lamps.c',
  'lamp_state.c',
  'lightmaps.c',
  'sample_grid.c',
  'sky.c',
)
