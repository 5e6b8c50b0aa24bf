project('kinlamp', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=release', 'b_staticpic=false'])

cc = meson.get_compiler('c')
add_project_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-D_GNU_SOURCE',
  language: 'c')
if 'undefined' in get_option('b_sanitize').split(',')
  add_project_arguments('-DKINLAMP_ASSERTS', language: 'c')
endif
if get_option('fuzzers')
  unchecked = meson.current_source_dir() / 'tests/fuzz/unchecked.txt'
  add_project_arguments('-fsanitize=fuzzer-no-link', '-fno-sanitize-recover=all',
    '-fsanitize-ignorelist=' + unchecked, '-fsanitize-coverage-ignorelist=' + unchecked,
    language: 'c')
endif
if host_machine.system() == 'linux' and cc.sizeof('long') == 4
  # Otherwise stat() fails on a file dated after 2038. meson already asks for 64-bit file sizes.
  add_project_arguments('-D_TIME_BITS=64', language: 'c')
endif

# The library's code is compiled once, for the programs and for libkinlamp.so alike. As a subproject
# it is optimised even in a debug build, which is meson's default and would be too slow to play.
is_dos = host_machine.system() == 'msdos'
is_debug_subproject = meson.is_subproject() and get_option('optimization') == '0'
library_options = {
  'pic': not is_dos,
  'override_options': is_debug_subproject ? ['optimization=3'] : [],
}
add_project_arguments(is_dos ? [] : '-fno-semantic-interposition', language: 'c')
root = include_directories('.')

# Each folder adds its own files to these lists.
core_sources = []    # freestanding, and the same on every platform
library_sources = [] # the rest of libkinlamp, for the platform that is being built for
library_needs = []   # what library_sources depend on
viewer_sources = []  # freestanding too, but a client of the library
command_sources = [] # the same on every platform, with a little of the C library
linux_sources = []   # the screen's part of library_sources, on Linux
window_sources = []  # the module that alone needs SDL
dos_sources = []     # the screen's part of library_sources, on DOS
subdir('data')
subdir('render')
subdir('input')
subdir('app/library')
subdir('app/viewer')

core_archive = static_library('core', core_sources, cpu_sources, include_directories: root,
  kwargs: library_options)
core = declare_dependency(
  include_directories: root,
  link_with: [core_archive, vector_kernels,
    static_library('viewer', viewer_sources, include_directories: root, build_by_default: false)])

if is_dos
  subdir('app')
  subdir('app/dos')
  subdir('app/library/publish')
  subdir('app/examples')
  subdir('tests/dos')
  subdir_done()
endif

# Another project gets the library alone, as dependency('kinlamp').
if meson.is_subproject()
  subdir('app')
  subdir_done()
endif

# The baker needs Embree, which Debian builds only for 64-bit x86 and Arm.
has_baker = get_option('baker') and host_machine.cpu_family() in ['x86_64', 'aarch64']
summary('baker and bundled level', has_baker, bool_yn: true)

if has_baker
  subdir('data/import')
  subdir('data/bake')
endif
subdir('app')
if has_baker
  subdir('data/lighthouse')
  run_target('dos-zip', depends: bundled_level,
    command: [find_program('app/dos/pack'), meson.project_build_root(), get_option('cwsdpmi')])
endif
subdir('app/package')
subdir(get_option('fuzzers') ? 'tests/fuzz' : 'tests')
