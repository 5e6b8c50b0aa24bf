dos_sources += files(
  'backend.c',
  'machine.c',
)
