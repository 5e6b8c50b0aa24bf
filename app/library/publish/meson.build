# libkinlamp as users get it: the header, the libraries, kinlamp.pc and a meson dependency.
version = meson.project_version().split('.')
header_text = import('fs').read('../kinlamp.h')
foreach name, value : {'': '"@0@"'.format(meson.project_version()), '_MAJOR': version[0],
    '_MINOR': version[1], '_PATCH': version[2]}
  assert(header_text.contains('#define KL_VERSION@0@ @1@\n'.format(name, value)),
    'KL_VERSION@0@ in kinlamp.h must be @1@'.format(name, value))
endforeach

# A copy, so that a project that takes this folder for its headers sees no other.
configure_file(input: '../kinlamp.h', output: 'kinlamp.h', copy: true,
  install: not meson.is_subproject(), install_dir: get_option('includedir'))

# With link-time optimisation the object must hold machine code. Section groups are dissolved, or
# the final link could drop one whose symbol is by then local.
prelink_options = is_dos ? ['-Wl,--oformat=coff-go32'] : cc.get_supported_link_arguments(
  '-flinker-output=nolto-rel', '-Wl,--force-group-allocation')
prelinked = custom_target('libkinlamp.a',
  input: [core_archive, vector_kernels, hosted_archive],
  output: ['kinlamp.o', 'libkinlamp.a'],
  command: [find_program('prelink'), '@OUTPUT@', '@INPUT@', '--', cc.cmd_array(), prelink_options],
  install: not meson.is_subproject(),
  install_dir: [false, get_option('libdir')],
  install_mode: 'rw-r--r--')

if is_dos
  subdir_done()
endif

# Before version 1, any minor release may change the binary interface.
shared = shared_library('kinlamp', prelinked[0],
  link_language: 'c',
  link_args: '-Wl,-Bsymbolic-functions',
  dependencies: library_needs,
  version: meson.project_version(),
  soversion: version[0] == '0' ? version[0] + '.' + version[1] : version[0],
  install: not meson.is_subproject() or get_option('default_library') != 'static')

public_header = include_directories('.')
libkinlamp = {
  'shared': declare_dependency(include_directories: public_header, link_with: shared),
  'static': declare_dependency(include_directories: public_header, link_with: prelinked[1],
    dependencies: library_needs),
}
meson.override_dependency('kinlamp',
  libkinlamp[get_option('default_library') == 'static' ? 'static' : 'shared'])

if meson.is_subproject()
  subdir_done()
endif

# These are not Requires.private, for then even a user of the shared library would need their
# development packages: pkg-config asks them for their Cflags.
private_libraries = []
foreach need : library_needs
  if need.found() and need.type_name() == 'pkgconfig'
    private_libraries += '-l' + ('/' + need.name()).replace('/lib', '').strip('/')
  endif
endforeach
private_libraries += ['-pthread', '-ldl', '-lm', '-lresolv'] # the parts of the C library
configure_file(input: 'kinlamp.pc.in', output: 'kinlamp.pc',
  configuration: {
    'PREFIX': '${pcfiledir}/..' / to_prefix['libdir'],
    'INCLUDEDIR': '${prefix}' / get_option('includedir'),
    'LIBDIR': '${prefix}' / get_option('libdir'),
    'VERSION': meson.project_version(),
    'PRIVATE': ' '.join(private_libraries),
  },
  install_dir: get_option('libdir') / 'pkgconfig')
