import_sources = files(
  'brush.c',
  'entity.c',
  'search.c',
  'glowing_sides.c',
  'image.c',
  'import.c',
  'map_alignment.c',
  'map_brush.c',
  'map_layers.c',
  'map_parser.c',
  'map_scene.c',
  'noise.c',
  'plane_pool.c',
  'polygon.c',
  'quake_air.c',
  'quake_rovers.c',
  'quake_lamps.c',
  'quake_movers.c',
  'quake_palette.c',
  'quake_places.c',
  'quake_textures.c',
  'report.c',
  'scene.c',
  'start.c',
  'textures.c',
  'wad.c',
)

import_needs = [
  core,
  file_access,
  dependency('libwebp', include_type: 'system'),
  dependency('stb', include_type: 'system'),
  cc.find_library('m'),
]
importers = declare_dependency(
  dependencies: import_needs,
  link_with: static_library('import', import_sources, dependencies: import_needs))
