# What the library needs of DOS. Nothing here prints.
library_sources += files(
  'allocator.c',
  'clock.c',
  'level_load.c',
  'threads.c',
)
