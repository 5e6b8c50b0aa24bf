bundled_wad = custom_target('bundled_wad',
  output: 'lighthouse.wad',
  command: executable('make-wad', 'inks.c', 'make_wad.c', 'paints.c', dependencies: importers),
  capture: true)

make_statue = executable('make-statue', 'make_statue.c', dependencies: importers)
bundled_statues = []
foreach name : ['knot', 'urn']
  bundled_statues += custom_target(name, output: name + '.obj', command: [make_statue, name],
    capture: true)
endforeach

bundled_level = custom_target('bundled_level',
  input: 'lighthouse.map',
  output: 'lighthouse.kin',
  command: [baker, '@INPUT@', '-o', '@OUTPUT@', '--wad-path', '@OUTDIR@'],
  depends: [bundled_wad, bundled_statues],
  install: true,
  install_dir: levels_folder)
