# Here it is only compiled, so that it is linted. test_races.py runs the one of its own build.
static_library('racy', 'racy.c', dependencies: player)

test('races', system_python, args: [files('test_races.py'), meson.project_build_root()],
  depends: [baker, bundled_level], env: room_path, protocol: 'tap', suite: 'scripts',
  timeout: 900, priority: 1)
