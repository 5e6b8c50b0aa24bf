core_sources += files(
  'body.c',
  'entity.c',
  'handles.c',
  'input.c',
  'inspect.c',
  'lamp.c',
  'level.c',
  'mover.c',
  'overlay.c',
  'renderer.c',
  'trace.c',
  'version.c',
  'view.c',
  'world.c',
)
cpu_sources = files('cpu.c') # the one file of the core that differs from CPU to CPU
subdir('hosted')
subdir('screen')
