bake_sources += files(
  'gates.c',
  'kin_tables.c',
  'light.c',
)
subdir('trace')
subdir('lightmap')
subdir('bounce')
subdir('direct')
