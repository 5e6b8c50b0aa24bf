# What is installed beside the programs, and the Debian package.
share = get_option('datadir')

install_data('../../README.md', '../../CHANGELOG.md', '../../LICENSE',
  install_dir: share / 'doc/kinlamp')
install_subdir('../../docs', install_dir: share / 'doc/kinlamp')

# These are written by asking the program, which a cross build may be unable to run.
descriptions = []
if meson.can_run_host_binaries()
  describe = [find_program('python3'), files('describe.py'), kinlamp,
    executable('list-options', 'list_options.c', dependencies: player)]
  foreach template, path : {
    'man.in': [get_option('mandir') / 'man1', 'kinlamp.1'],
    'bash.in': [share / 'bash-completion/completions', 'kinlamp'],
    'zsh.in': [share / 'zsh/site-functions', '_kinlamp'],
    'fish.in': [share / 'fish/vendor_completions.d', 'kinlamp.fish'],
  }
    descriptions += custom_target(template.underscorify(), input: template, output: path[1],
      command: [describe, '@INPUT@'], capture: true, install: true, install_dir: path[0])
  endforeach
endif

deb_arguments = [meson.project_build_root(), get_option('prefix'), meson.project_version()]
run_target('deb', command: [find_program('debian/pack'), deb_arguments])

if not has_baker
  subdir_done()
endif

# In a checkout the map finds its WAD and models in a build folder. Installed, they lie beside it.
example_map = custom_target('example_map',
  input: '../../data/lighthouse/lighthouse.map',
  output: 'lighthouse.map',
  command: [find_program('sed'), 's|"../../build-run/data/lighthouse/|"|', '@INPUT@'],
  capture: true,
  install: true,
  install_dir: bundled_folder)

subdir('trenchbroom')
