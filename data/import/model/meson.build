import_sources += files(
  'bare.c',
  'files.c',
  'guesses.c',
  'lamps.c',
  'materials.c',
  'model.c',
  'pieces.c',
  'placed.c',
  'shells.c',
  'storeys.c',
  'terrain.c',
)
