core_sources += files(
  'drawing.c',
  'large_frames.c',
  'shading.c',
  'small_frames.c',
)
