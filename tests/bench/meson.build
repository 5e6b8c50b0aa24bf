executable('yardstick', 'yardstick.c', c_args: '-fno-tree-vectorize',
  override_options: ['optimization=2'])
sdl_frames = shared_module('sdl_frames', 'sdl_frames.c', name_prefix: '', dependencies: cc.find_library('dl'),
  override_options: ['b_sanitize=none'])

if get_option('baker')
  osmesa = dependency('osmesa', include_type: 'system', required: get_option('tests'))
  if osmesa.found()
    executable('llvmpipe', 'llvmpipe.c', dependencies: [importers, osmesa])
  endif
  test('bench', find_program('test_run.sh'), args: meson.project_build_root(),
    suite: 'scripts', timeout: 300)
endif

executable('panel', 'panel.c', dependencies: player)

sdl = dependency('sdl2', include_type: 'system', required: get_option('tests'))
if sdl.found()
  executable('convert', 'convert.c', dependencies: [player, sdl])
endif
