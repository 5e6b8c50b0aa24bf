import_sources = files(
  'entity.c',
  'glowing_sides.c',
  'polygon.c',
  'quake_lamps.c',
  'report.c',
)

import_needs = [core, dependency('stb', include_type: 'system'), cc.find_library('m')]
importers = declare_dependency(
  dependencies: import_needs,
  link_with: static_library('import', import_sources, dependencies: import_needs))
