library_sources += files(
  'screen.c',
  'screen_def.c',
  'ticker.c',
)
