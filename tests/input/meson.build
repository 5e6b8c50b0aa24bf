suites += [
  'input/bindings',
  'input/evdev_device',
  'input/gamepad',
  'input/scan_codes',
  'input/terminal',
]
