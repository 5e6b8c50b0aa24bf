# What the library needs of Linux. Nothing here prints.
library_sources += files(
  'allocator.c',
  'installed.c',
  'level_load.c',
  'signals.c',
  'threads.c',
)
library_needs += [dependency('threads'), file_access]
