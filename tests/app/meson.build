suites += [
  'app/level_runner',
  'app/library/drawing',
  'app/library/misuse',
  'app/library/screen',
  'app/library/system',
  'app/library/traces',
  'app/library/worlds',
  'app/viewer/console',
  'app/viewer/hud',
  'app/viewer/prompt',
  'app/viewer/readout',
  'app/viewer/replay',
  'app/viewer/takeover',
  'app/viewer/tour',
]

kinlamp_fake_clock = executable('kinlamp-fake-clock', 'fake_clock.c',
  dependencies: player_main,
  link_args: '-Wl,--wrap=platform_nanoseconds')

test('app/commands', system_python,
  args: [files('test_commands.py'), kinlamp, kinlamp_fake_clock], depends: baker,
  protocol: 'tap', timeout: 300)
test('app/outputs', system_python, args: [files('test_outputs.py'), kinlamp, baker],
  env: room_path, protocol: 'tap', timeout: 300)
