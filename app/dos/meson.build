# The library, the program, and the tools with which a user builds and runs a program of their own.
tools_folder = get_option('libexecdir') / 'kinlamp-dos'

nasm = find_program('nasm', native: true)
foreach name : ['host', 'launch']
  custom_target(name, input: 'emulator' / name + '.asm', output: name.to_upper() + '.COM',
    command: [nasm, '-fbin', '@INPUT@', '-o', '@OUTPUT@'],
    install: true, install_dir: tools_folder / 'emulator')
endforeach

install_data('emulator/drive.py', 'emulator/run_program.py',
  install_dir: tools_folder / 'emulator')
install_symlink('kinlamp-dos-run', install_dir: get_option('bindir'),
  pointing_to: '..' / tools_folder / 'emulator/run_program.py')

runtime = []
if meson.get_external_property('own_runtime', false)
  subdir('runtime')
  install_subdir('toolchain', install_dir: tools_folder)
  install_symlink('kinlamp-dos-gcc', install_dir: get_option('bindir'),
    pointing_to: '..' / tools_folder / 'toolchain/kinlamp-dos-gcc')
endif

subdir('os')
subdir('platform')
subdir('seat')
subdir('levels')
subdir('viewer')
library_sources += dos_sources

hosted_archive = static_library('hosted', library_sources, include_directories: root,
  implicit_include_directories: false)

dos = declare_dependency(
  dependencies: [core, runtime],
  link_with: hosted_archive,
  link_whole: static_library('dos', command_sources, platform_sources,
    level_sources, dos_viewer_sources,
    dependencies: core, implicit_include_directories: false))

executable('KINLAMP', dos_viewer_main, name_suffix: 'EXE', link_args: '-s',
  dependencies: dos, implicit_include_directories: false)
