core_sources += files(
  'bindings.c',
  'input.c',
  'scan_codes.c',
)
core_sources += files('actions.c')
