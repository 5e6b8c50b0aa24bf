core_sources += files(
  'drawing.c',
  'shading.c',
)
