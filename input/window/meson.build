window_sources += files(
  'window_keys.c',
)
