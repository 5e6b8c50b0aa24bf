# What the player and the baker share.
message = declare_dependency(
  include_directories: root,
  link_with: static_library('message', 'linux/message.c', include_directories: root))

# The Linux player, less its main(), as a library that the tests link too.
player_sources = files(
  '../render/display/image_file.c',
  'bench.c',
  'info.c',
  'offscreen.c',
  'option_table.c',
  'options.c',
  'results.c',
  'shot.c',
  'views.c',
  'linux/arguments.c',
  'linux/cpu.c',
  'linux/memory.c',
  'linux/platform.c',
  'linux/threads.c',
)
player_needs = [
  core,
  message,
  dependency('libpng', include_type: 'system'),
  dependency('threads'),
]
player = declare_dependency(
  dependencies: player_needs,
  link_with: static_library('player', player_sources, dependencies: player_needs))
