executable('yardstick', 'yardstick.c', c_args: '-fno-tree-vectorize',
  override_options: ['optimization=2'])

if get_option('baker')
  test('bench', find_program('test_run.sh'), args: meson.project_build_root(),
    suite: 'scripts', timeout: 300)
endif
