import_sources = files('import.c', 'source_hash.c')
foreach folder : ['base', 'geometry', 'scene', 'textures', 'model', 'quake/entities',
    'quake/textures', 'quake/map', 'quake/bsp', 'doom']
  subdir(folder)
endforeach

import_needs = [
  core,
  file_access,
  cc.find_library('assimp'),
  cc.find_library('meshoptimizer'),
  dependency('jansson', include_type: 'system'),
  dependency('libwebp', include_type: 'system'),
  dependency('stb', include_type: 'system'),
  cc.find_library('m'),
]
importers = declare_dependency(
  dependencies: import_needs,
  link_with: static_library('import', import_sources, dependencies: import_needs))
