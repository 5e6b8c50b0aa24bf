bake_sources += files(
  'colours.c',
  'exposure.c',
  'mips.c',
  'nearest_colour.c',
  'oklab.c',
  'quantizer.c',
  'screen_palette.c',
  'texel_palette.c',
)
