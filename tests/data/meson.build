suites += [
  'data/bake/clusters',
  'data/bake/colours',
  'data/bake/gates',
  'data/bake/instances',
  'data/bake/lamps',
  'data/bake/real_palettes',
  'data/bake/shadows',
  'data/bake/shrink',
  'data/import/map_parser',
  'data/import/map_scene',
  'data/import/models',
  'data/import/plane_pool',
  'data/import/quake_textures',
  'data/import/real_sources',
  'data/level/level_file',
  'data/math',
]

test('data/import/doom/small', system_python,
  args: [files('import/doom/test_small.py'), kinlamp], env: room_path, depends: baker,
  timeout: 300)
test('data/import/doom/freedoom', system_python,
  args: [files('import/doom/test_freedoom.py'), meson.project_build_root()],
  env: {'PYTHONPATH': room_path['PYTHONPATH'] + ':' + meson.current_source_dir() / '../bench'},
  depends: [kinlamp, baker, sdl_frames], suite: 'scripts', timeout: 1800)
test('data/import/compiled', system_python, args: [files('import/test_compiled.py'), kinlamp],
  env: room_path, depends: baker, timeout: 300)
test('data/import/real_models', find_program('import/test_real_models.py'), args: kinlamp,
  depends: baker, suite: 'slow', timeout: 600)
