executable('yardstick', 'yardstick.c', c_args: '-fno-tree-vectorize',
  override_options: ['optimization=2'])
