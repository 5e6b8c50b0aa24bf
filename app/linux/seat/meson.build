linux_sources += files(
  'access_direct.c',
  'backend.c',
  'cards.c',
  'guardian.c',
  'idle_detector.c',
  'pace.c',
  'seat_choice.c',
  'seat_console.c',
  'seat_terminal.c',
  'virtual_terminal.c',
  'window_module.c',
)
linux_sources += files(libseat.found() ? 'access_managed.c' : 'access_unmanaged.c')
window_sources += files('seat_window.c')
