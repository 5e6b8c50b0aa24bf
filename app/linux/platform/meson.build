# app/platform on Linux: what the programs need beyond the library.
platform_sources += files(
  'escape.c',
  'input_files.c',
  'memory.c',
  'output_file.c',
  'platform.c',
)
