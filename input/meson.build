core_sources += files(
  'bindings.c',
  'input.c',
)
