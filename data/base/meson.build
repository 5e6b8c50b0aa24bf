core_sources += files(
  'arena.c',
  'text.c',
)
