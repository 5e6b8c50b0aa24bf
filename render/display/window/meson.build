window_sources += files(
  'window.c',
)
