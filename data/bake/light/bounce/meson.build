bake_sources += files(
  'point_patch.c',
  'radiosity.c',
  'radiosity_links.c',
  'radiosity_patch.c',
)
