test('package/install', find_program('test_install.sh'), args: meson.project_build_root(),
  suite: 'scripts', timeout: 300)
test('package/library', system_python,
  args: [files('test_library.py'), meson.project_build_root()],
  env: room_path, protocol: 'tap', suite: 'scripts', timeout: 600)
test('package/setup', find_program('test_setup.sh'), suite: 'scripts', timeout: 300)
test('package/deb', find_program('test_deb.sh'), args: deb_arguments,
  suite: 'scripts', timeout: 300)
test('package/shells', system_python, depends: descriptions,
  args: [files('test_shells.py'), kinlamp, meson.project_build_root() / 'app/package'],
  env: room_path, protocol: 'tap', suite: 'scripts', timeout: 300)
test('package/trenchbroom', system_python, depends: baker,
  args: [files('test_trenchbroom.py'), kinlamp, editor_palette],
  env: room_path, protocol: 'tap', suite: 'scripts', timeout: 300)
if build_machine.cpu_family() == 'x86_64'
  test('package/armhf', system_python, depends: [kinlamp, bundled_level],
    args: [files('alone/test_armhf.py'), meson.project_build_root()],
    env: room_path, protocol: 'tap', suite: 'scripts', timeout: 900, priority: 1)
endif
