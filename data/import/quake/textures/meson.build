import_sources += files(
  'loose_textures.c',
  'palette.c',
  'quake_textures.c',
  'sky.c',
  'wad.c',
)
