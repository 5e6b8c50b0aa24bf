libdrm = dependency('libdrm', include_type: 'system')
libseat = dependency('libseat', required: get_option('libseat'), include_type: 'system')
subdir('os')
subdir('platform')
subdir('seat')
subdir('levels')
subdir('viewer')

library_sources += linux_sources
library_needs += [
  libseat,
  cc.find_library('m'),
  cc.find_library('resolv'), # for base 64
  libdrm,
  dependency('libevdev', include_type: 'system'),
  dependency('libpng', include_type: 'system'),
]
hosted_archive = static_library('hosted', library_sources, include_directories: root,
  dependencies: library_needs, kwargs: library_options)
hosted = declare_dependency(dependencies: [core, library_needs], link_with: hosted_archive)

sdl = dependency('sdl2', version: '>= 2.0.18', required: get_option('window'),
  include_type: 'system')
window_module = []
if sdl.found()
  window_module = shared_module(window_module_name, window_sources,
    name_prefix: '',
    include_directories: root,
    dependencies: [sdl, cc.find_library('m'), libdrm.partial_dependency(compile_args: true)],
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: helpers_folder)
endif

if meson.is_subproject()
  subdir_done()
endif

# What the player and the baker share.
level_source_needs = [hosted, file_access]
level_source = declare_dependency(
  dependencies: level_source_needs,
  link_with: static_library('level_source', platform_sources, level_sources,
    dependencies: level_source_needs))

# The Linux player, less its main(), as a library that the tests link too.
player_sources = command_sources + linux_viewer_sources
player_needs = [level_source, dependency('inih', include_type: 'system')]
player = declare_dependency(
  dependencies: player_needs,
  link_with: static_library('player', player_sources, dependencies: player_needs))

# Kept apart so that a test can link it with a clock of its own.
player_main = declare_dependency(
  sources: linux_viewer_main,
  dependencies: player)
