kinlamp_fake_clock = executable('kinlamp-fake-clock', 'fake_clock.c',
  dependencies: player_main,
  link_args: '-Wl,--wrap=platform_nanoseconds')

test('app/commands', find_program('python3'),
  args: [files('test_commands.py'), kinlamp, kinlamp_fake_clock], depends: baker, timeout: 300)
test('app/install', find_program('test_install.sh'), args: meson.project_build_root(),
  suite: 'scripts', timeout: 300)
test('app/setup', find_program('test_setup.sh'), suite: 'scripts', timeout: 300)
