subdir('platform')
subdir('commands')

if is_dos
  subdir_done()
endif

# The player and libkinlamp.so find the files that come with them by relative paths, so that an
# installation can be moved.
helpers_folder = get_option('libexecdir') / 'kinlamp'
levels_folder = get_option('datadir') / 'kinlamp'
to_prefix = {}
foreach option : ['bindir', 'libdir']
  path = '.'
  foreach part : get_option(option).split('/')
    path = get_option(option).startswith('/') ? get_option('prefix') : path / '..'
  endforeach
  to_prefix += {option: path}
endforeach
window_module_name = 'kinlamp-window-' + meson.project_version()
install_paths = configuration_data()
install_paths.set_quoted('INSTALLED_PREFIX', get_option('prefix'))
install_paths.set_quoted('PROGRAM_TO_PREFIX', to_prefix['bindir'])
install_paths.set_quoted('LIBRARY_TO_PREFIX', to_prefix['libdir'])
install_paths.set_quoted('HELPERS_FOLDER', helpers_folder)
install_paths.set_quoted('LEVELS_FOLDER', levels_folder)
install_paths.set_quoted('WINDOW_MODULE', window_module_name + '.so')

subdir('linux')
install_paths.set10('BUILDS_WINDOW_MODULE', sdl.found())
configure_file(output: 'install_paths.h', configuration: install_paths)
subdir('library/publish')
if meson.is_subproject()
  subdir_done()
endif

subdir('examples')
kinlamp = executable('kinlamp', dependencies: player_main, install: true)
if has_baker
  subdir('baker')
  baker = executable('kinlamp-bake', baker_sources, dependencies: [bake, level_source],
    install: true, install_dir: helpers_folder)
endif
