bake_sources += files(
  'bvh.c',
  'draft.c',
  'median_split.c',
)
