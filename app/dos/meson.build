nasm = find_program('nasm', native: true)
foreach name : ['host', 'launch']
  custom_target(name, input: 'emulator' / name + '.asm', output: name.to_upper() + '.COM',
    command: [nasm, '-fbin', '@INPUT@', '-o', '@OUTPUT@'], build_by_default: true)
endforeach

own_runtime = meson.get_external_property('own_runtime', false)
runtime_sources = not own_runtime ? [] : files(
  'runtime/arithmetic.c',
  'runtime/dpmi.c',
  'runtime/entry.S',
  'runtime/files.c',
  'runtime/format.c',
  'runtime/start.c',
  'runtime/string.c',
)

subdir('os')
subdir('seat')
subdir('viewer')

dos = declare_dependency(
  dependencies: core,
  link_whole: static_library('dos', command_sources, platform_sources, dos_sources,
    library_sources, runtime_sources, dos_viewer_sources,
    'catalogue.c',
    'escape.c',
    'files.c',
    'memory.c',
    dependencies: core, implicit_include_directories: false))

executable('KINLAMP', dos_viewer_main, name_suffix: 'EXE', link_args: '-s',
  dependencies: dos, implicit_include_directories: false)
