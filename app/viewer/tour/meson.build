viewer_sources += files(
  'scout.c',
  'smoothing.c',
  'tour.c',
)
