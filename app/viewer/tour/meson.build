core_sources += files(
  'guide.c',
  'scout.c',
  'steady.c',
  'tour.c',
)
