# TrenchBroom looks for games in TrenchBroom/games of each of the system's data folders.
game_folder = share / 'TrenchBroom/games/kinlamp'
install_data('CompilationProfiles.cfg', 'GameConfig.cfg', 'GameEngineProfiles.cfg', 'Icon.png',
  'kinlamp.fgd', install_dir: game_folder)

editor_palette = custom_target('editor_palette',
  output: 'palette.lmp',
  command: executable('make-palette', 'make_palette.c', dependencies: importers),
  capture: true,
  install: true,
  install_dir: game_folder / 'assets/gfx')
