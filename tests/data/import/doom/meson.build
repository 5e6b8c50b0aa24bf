test('data/import/doom/small', system_python, args: [files('test_small.py'), kinlamp],
  env: room_path, depends: baker, protocol: 'tap', timeout: 300)
test('data/import/doom/freedoom', system_python,
  args: [files('test_freedoom.py'), meson.project_build_root()],
  env: {'PYTHONPATH': room_path['PYTHONPATH'] + ':' + meson.project_source_root() / 'tests/bench'},
  depends: [kinlamp, baker, sdl_frames], protocol: 'tap', suite: 'scripts', timeout: 1800)
