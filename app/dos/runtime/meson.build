runtime_archive = static_library('runtime',
  'arithmetic.c',
  'dpmi.c',
  'entry.S',
  'files.c',
  'format.c',
  'start.c',
  'string.c',
  include_directories: root, install: true, install_dir: tools_folder / 'runtime')
install_subdir('include', install_dir: tools_folder / 'runtime')

# KINLAMP.EXE draws no frame wider than a screen, so half the usual stack is enough for it.
runtime = declare_dependency(
  link_whole: static_library('entry', 'entry.S', c_args: '-DSTACK_SIZE=262144'),
  link_with: runtime_archive)
