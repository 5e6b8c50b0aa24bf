os_sources = files(
  'escape.c',
  'input_files.c',
  'installed.c',
  'memory.c',
  'output_file.c',
  'platform.c',
  'signals.c',
  'threads.c',
)
