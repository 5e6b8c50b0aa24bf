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

dos = declare_dependency(
  dependencies: core,
  link_whole: static_library('dos', command_sources, platform_sources, dos_sources,
    library_sources, runtime_sources,
    'arguments.c',
    'catalogue.c',
    'clock.c',
    'escape.c',
    'files.c',
    'machine.c',
    'memory.c',
    'render_target.c',
    'walk.c',
    dependencies: core, implicit_include_directories: false))

executable('KINLAMP', 'main.c', name_suffix: 'EXE', link_args: '-s',
  dependencies: dos, implicit_include_directories: false)
