# app/platform on DOS: what the program needs beyond the library.
platform_sources += files(
  'escape.c',
  'files.c',
  'memory.c',
)
