suites += [
  'input/bindings',
  'input/evdev_device',
  'input/scan_codes',
  'input/terminal',
]
