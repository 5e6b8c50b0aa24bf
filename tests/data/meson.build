suites += [
  'data/base/text',
  'data/level/level_file',
  'data/math',
  'data/world/body',
  'data/world/collision_mesh',
  'data/world/exits',
  'data/world/lamps',
  'data/world/movers',
  'data/world/quake_rules',
  'data/world/random_walk',
  'data/world/sun',
  'data/world/sweep',
  'data/world/swimming',
  'data/world/triggers',
]

subdir('bake')
subdir('import')
