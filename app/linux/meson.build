# What the player and the baker share.
message = declare_dependency(
  include_directories: root,
  link_with: static_library('message', '../message.c', 'escape.c', include_directories: root))

level_source = declare_dependency(
  dependencies: [core, file_access, message],
  link_with: static_library('level_source',
    '../file_kind.c',
    'bake_inputs.c',
    'baker_call.c',
    'input_files.c',
    'installed.c',
    'level_cache.c',
    'level_list.c',
    'level_source.c',
    'output_file.c',
    'warning_list.c',
    dependencies: [core, file_access, message]))

# The Linux player, less its main(), as a library that the tests link too.
player_sources = command_sources + files(
  '../../input/evdev.c',
  '../../input/evdev_device.c',
  '../../input/feel.c',
  '../../input/gamepad.c',
  '../../input/keymap.c',
  '../../input/pointer.c',
  '../../input/terminal_codes.c',
  '../../input/terminal_keys.c',
  '../../render/display/glyphs.c',
  '../../render/display/image_file.c',
  '../../render/display/kitty.c',
  '../../render/display/kms.c',
  '../../render/display/kms_buffer.c',
  '../../render/display/kms_hotplug.c',
  '../../render/display/kms_output.c',
  '../../render/display/panel.c',
  '../../render/display/sixel.c',
  '../../render/display/strips.c',
  '../../render/display/terminal.c',
  'access_direct.c',
  'arguments.c',
  'cards.c',
  'cpu.c',
  'devices.c',
  'easel.c',
  'guardian.c',
  'loop.c',
  'memory.c',
  'neighbours.c',
  'notices.c',
  'pace.c',
  'picture.c',
  'platform.c',
  'reloader.c',
  'seat_console.c',
  'seat_terminal.c',
  'settings.c',
  'settings_keys.c',
  'signals.c',
  'stillness.c',
  'threads.c',
  'traffic.c',
  'virtual_terminal.c',
  'walk.c',
  'watch.c',
  'window_module.c',
)
libdrm = dependency('libdrm', include_type: 'system')
libseat = dependency('libseat', required: get_option('libseat'), include_type: 'system')
player_sources += files(libseat.found() ? 'access_managed.c' : 'access_unmanaged.c')
player_needs = [
  core,
  level_source,
  message,
  libseat,
  cc.find_library('dl', required: false), # part of libc since glibc 2.34
  cc.find_library('m'),
  cc.find_library('resolv'), # for base 64
  dependency('inih', include_type: 'system'),
  libdrm,
  dependency('libevdev', include_type: 'system'),
  dependency('libpng', include_type: 'system'),
  dependency('threads'),
]
player = declare_dependency(
  dependencies: player_needs,
  link_with: static_library('player', player_sources, dependencies: player_needs))

# Kept apart so that a test can link it with a clock of its own.
player_main = declare_dependency(
  sources: files('main.c'),
  compile_args: version_argument,
  dependencies: player)

sdl = dependency('sdl2', version: '>= 2.0.18', required: get_option('window'),
  include_type: 'system')
window_module = []
if sdl.found()
  window_module = shared_module('kinlamp-window',
    '../../input/feel.c',
    '../../input/input.c',
    '../../input/window_keys.c',
    '../../render/display/panel.c',
    '../../render/display/window.c',
    'seat_window.c',
    name_prefix: '',
    include_directories: root,
    dependencies: [sdl, cc.find_library('m'), libdrm.partial_dependency(compile_args: true)],
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: helpers_folder)
endif

baker_sources = files('bake_display.c', 'baker.c', 'cache_upkeep.c', 'point_file.c')
