dos_sources += files(
  'vga.c',
)
