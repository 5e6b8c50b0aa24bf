bundled_wad = custom_target('bundled_wad',
  output: 'lighthouse.wad',
  command: executable('make-wad', 'inks.c', 'make_wad.c', 'paints.c', dependencies: importers),
  capture: true)

bundled_level = custom_target('bundled_level',
  input: 'lighthouse.map',
  output: 'lighthouse.kin',
  command: [baker, '@INPUT@', '-o', '@OUTPUT@', '--wad-path', '@OUTDIR@'],
  depends: bundled_wad,
  install: true,
  install_dir: levels_folder)
