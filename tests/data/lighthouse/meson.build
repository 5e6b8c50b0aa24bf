test('data/lighthouse/lighthouse', find_program('test_lighthouse.py'),
  args: [kinlamp, bundled_wad, meson.project_build_root()], depends: bundled_level, timeout: 300,
  env: room_path, protocol: 'tap')
