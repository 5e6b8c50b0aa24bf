baker_sources = files(
  'cache_upkeep.c',
  'main.c',
  'point_file.c',
  'progress_bar.c',
)
