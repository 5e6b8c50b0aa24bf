test('package/install', find_program('test_install.sh'), args: meson.project_build_root(),
  suite: 'scripts', timeout: 300)
test('package/setup', find_program('test_setup.sh'), suite: 'scripts', timeout: 300)
