suites += [
  'data/bake/clusters',
  'data/bake/colours',
  'data/bake/gates',
  'data/bake/instances',
  'data/bake/lamps',
  'data/bake/real_palettes',
  'data/bake/shadows',
  'data/bake/shrink',
]
