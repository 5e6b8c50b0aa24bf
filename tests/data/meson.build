suites += [
  'data/level/level_file',
  'data/math',
]

subdir('bake')
subdir('import')
