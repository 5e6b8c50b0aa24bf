suites += ['data/import/model/models', 'data/import/model/warnings']

test('data/import/model/real_models', find_program('test_real_models.py'), args: kinlamp,
  env: room_path, depends: baker, protocol: 'tap', suite: 'slow', timeout: 600)
