core_sources += files(
  'arena.c',
  'command.c',
  'text.c',
)
