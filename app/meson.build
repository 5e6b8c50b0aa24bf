subdir('platform')
subdir('commands')

if host_machine.system() == 'msdos'
  subdir_done()
endif

# The player finds the baker and the bundled level by these paths from its own folder.
helpers_folder = get_option('libexecdir') / 'kinlamp'
levels_folder = get_option('datadir') / 'kinlamp'
to_prefix = '.'
foreach part : get_option('bindir').split('/')
  to_prefix = get_option('bindir').startswith('/') ? get_option('prefix') : to_prefix / '..'
endforeach
install_paths = configuration_data()
install_paths.set_quoted('INSTALLED_HELPERS', to_prefix / helpers_folder)
install_paths.set_quoted('INSTALLED_LEVELS', to_prefix / levels_folder)
configure_file(output: 'install_paths.h', configuration: install_paths)

subdir('linux')

kinlamp = executable('kinlamp', dependencies: player_main, install: true)
if has_baker
  subdir('baker')
  baker = executable('kinlamp-bake', baker_sources, dependencies: [bake, level_source],
    install: true, install_dir: helpers_folder)
endif
