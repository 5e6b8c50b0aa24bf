# What the player and the baker share.
message = declare_dependency(
  include_directories: root,
  link_with: static_library('message', 'linux/message.c', include_directories: root))

# The Linux player, less its main(), as a library that the tests link too.
player_sources = files(
  '../render/display/image_file.c',
  'linux/memory.c',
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
