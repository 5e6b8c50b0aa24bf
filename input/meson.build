core_sources += files(
  'bindings.c',
  'input.c',
)
core_sources += files('actions.c')
