project('kinlamp', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=release', 'b_staticpic=false'])

cc = meson.get_compiler('c')
add_project_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-D_GNU_SOURCE',
  language: 'c')
if get_option('fuzzers')
  unchecked = meson.current_source_dir() / 'tests/fuzz/unchecked.txt'
  add_project_arguments('-fsanitize=fuzzer-no-link', '-fno-sanitize-recover=all',
    '-fsanitize-ignorelist=' + unchecked, '-fsanitize-coverage-ignorelist=' + unchecked,
    language: 'c')
endif
root = include_directories('.')

# Each folder adds its share of the portable core.
core_sources = []
subdir('data')
subdir('render')
subdir('input')
subdir('app/play')

core = declare_dependency(
  include_directories: root,
  link_with: [static_library('core', core_sources, include_directories: root), vector_kernels])

if host_machine.system() == 'msdos'
  subdir('app')
  subdir('app/dos')
  subdir('tests/dos')
  subdir_done()
endif

if get_option('baker')
  subdir('data/import')
  subdir('data/bake')
endif
subdir('app')
if get_option('baker')
  subdir('data/levels')
  run_target('dos-zip', depends: bundled_level,
    command: [find_program('app/dos/pack'), meson.project_build_root(), get_option('cwsdpmi')])
endif
subdir('app/package')
subdir(get_option('fuzzers') ? 'tests/fuzz' : 'tests')
