suites += [
  'data/import/entities',
  'data/import/map_parser',
  'data/import/map_scene',
  'data/import/plane_pool',
  'data/import/quake_textures',
  'data/import/quake_warnings',
  'data/import/real_sources',
]

test('data/import/compiled', system_python, args: [files('test_compiled.py'), kinlamp],
  env: room_path, depends: baker, protocol: 'tap', timeout: 300)

subdir('doom')
subdir('model')
