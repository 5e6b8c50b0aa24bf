linux_sources += files(
  'glyphs.c',
  'kitty.c',
  'sixel.c',
  'strips.c',
  'terminal.c',
)
