# What the library needs of Linux. Nothing here prints.
library_sources += file_bytes_source + files(
  'allocator.c',
  'installed.c',
  'level_load.c',
  'signals.c',
  'threads.c',
)
library_needs += [dependency('threads'), cc.find_library('dl', required: false)] # in libc since 2.34
