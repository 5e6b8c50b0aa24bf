import_sources += files(
  'flames.c',
  'image.c',
  'texture_budget.c',
  'textures.c',
)
