core_sources += files(
  'light_styles.c',
)
subdir('collision')
