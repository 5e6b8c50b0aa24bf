level_sources = files(
  'bake_inputs.c',
  'baker_call.c',
  'catalogue.c',
  'file_watch.c',
  'level_cache.c',
  'level_source.c',
  'nearby_levels.c',
  'reloader.c',
  'warning_list.c',
)
