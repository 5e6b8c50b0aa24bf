suites += [
  'data/bake/box_tree',
  'data/bake/clusters',
  'data/bake/colours',
  'data/bake/faces',
  'data/bake/gates',
  'data/bake/instances',
  'data/bake/lamps',
  'data/bake/leaks',
  'data/bake/many_doors',
  'data/bake/real_palettes',
  'data/bake/shadows',
  'data/bake/shrink',
]
