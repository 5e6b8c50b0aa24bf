bundled_folder = levels_folder / 'lighthouse'
texture_tools = declare_dependency(dependencies: importers,
  link_with: static_library('texture_tools', 'palette.c', 'patterns.c', dependencies: importers))

bundled_wad = custom_target('bundled_wad',
  output: 'lighthouse.wad',
  command: executable('make-wad', 'make_wad.c', 'textures_joinery.c', 'textures_nature.c',
    'textures_stone.c', dependencies: texture_tools),
  capture: true,
  install: true,
  install_dir: bundled_folder)

bundled_models = [custom_target('bundled_pictures',
  output: ['hills.png', 'turf.png', 'mirror.png'],
  command: [executable('make-pictures', 'make_pictures.c', dependencies: texture_tools), '@OUTPUT@'],
  install: true,
  install_dir: bundled_folder)]

make_model = executable('make-model', 'make_model.c', dependencies: importers)
foreach name : ['dolphin', 'knot', 'menhir', 'pine', 'planet', 'rod', 'sun', 'urn']
  bundled_models += custom_target(name, output: name + '.obj', command: [make_model, name],
    capture: true, install: true, install_dir: bundled_folder)
endforeach

bundled_level = custom_target('bundled_level',
  input: 'lighthouse.map',
  output: 'lighthouse.kin',
  command: [baker, '@INPUT@', '-o', '@OUTPUT@', '--wad-path', '@OUTDIR@'],
  depends: [bundled_wad, bundled_models],
  install: true,
  install_dir: levels_folder)
