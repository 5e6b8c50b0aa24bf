suites += [
  'app/journey',
  'app/play/console',
  'app/play/doors',
  'app/play/exits',
  'app/play/hud',
  'app/play/husk',
  'app/play/lamps',
  'app/play/player',
  'app/play/prompt',
  'app/play/quake_rules',
  'app/play/random_walk',
  'app/play/readout',
  'app/play/replay',
  'app/play/sun',
  'app/play/sweep',
  'app/play/swimming',
  'app/play/takeover',
  'app/play/text',
  'app/play/tour',
  'app/play/triggers',
]

kinlamp_fake_clock = executable('kinlamp-fake-clock', 'fake_clock.c',
  dependencies: player_main,
  link_args: '-Wl,--wrap=platform_nanoseconds')

test('app/commands', system_python,
  args: [files('test_commands.py'), kinlamp, kinlamp_fake_clock], depends: baker,
  protocol: 'tap', timeout: 300)
test('app/outputs', system_python, args: [files('test_outputs.py'), kinlamp, baker],
  env: room_path, protocol: 'tap', timeout: 300)
