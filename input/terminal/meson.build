linux_sources += files(
  'terminal_codes.c',
  'terminal_keys.c',
)
