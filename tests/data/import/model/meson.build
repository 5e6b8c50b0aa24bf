suites += ['data/import/model/models']

test('data/import/model/real_models', find_program('test_real_models.py'), args: kinlamp,
  depends: baker, suite: 'slow', timeout: 600)
