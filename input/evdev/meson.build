linux_sources += files(
  'evdev.c',
  'evdev_device.c',
  'gamepad.c',
  'keymap.c',
  'pointer.c',
)
