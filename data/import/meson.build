import_sources = files('import.c', 'source_hash.c')
# From the lowest to the highest: each folder includes only `files` and those before it.
foreach folder : ['base', 'geometry', 'report', 'search', 'scene', 'textures', 'model', 'quake',
    'doom']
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
