# The commands, which are the same on every platform.
command_sources = files(
  '../render/display/paletted_file.c',
  'bench.c',
  'info.c',
  'journey.c',
  'option_table.c',
  'options.c',
  'results.c',
  'session.c',
  'shot.c',
  'ticker.c',
  'views.c',
)
version_argument = '-DKINLAMP_VERSION="@0@"'.format(meson.project_version())

if host_machine.system() == 'msdos'
  subdir_done()
endif

# What the player and the baker share.
message = declare_dependency(
  include_directories: root,
  link_with: static_library('message', 'message.c', 'linux/escape.c', include_directories: root))

# The player finds the baker and the bundled level by these paths from its own folder.
helpers_folder = get_option('libexecdir') / 'kinlamp'
levels_folder = get_option('datadir') / 'kinlamp'
to_prefix = '.'
foreach part : get_option('bindir').split('/')
  to_prefix = get_option('bindir').startswith('/') ? get_option('prefix') : to_prefix / '..'
endforeach
install_paths = configuration_data()
install_paths.set_quoted('INSTALLED_HELPERS', to_prefix / helpers_folder)
install_paths.set_quoted('INSTALLED_LEVELS', to_prefix / levels_folder)
configure_file(output: 'install_paths.h', configuration: install_paths)

level_source = declare_dependency(
  dependencies: [core, file_access, message],
  link_with: static_library('level_source',
    'linux/bake_inputs.c',
    'linux/baker_call.c',
    'linux/installed.c',
    'linux/level_cache.c',
    'linux/level_list.c',
    'linux/level_source.c',
    'linux/output_file.c',
    dependencies: [core, file_access, message]))

if get_option('baker')
  baker = executable('kinlamp-bake',
    'linux/bake_display.c',
    'linux/baker.c',
    'linux/point_file.c',
    dependencies: [bake, level_source],
    install: true,
    install_dir: helpers_folder)
endif

# The Linux player, less its main(), as a library that the tests link too.
player_sources = command_sources + files(
  '../input/evdev.c',
  '../input/evdev_device.c',
  '../input/keymap.c',
  '../input/terminal_codes.c',
  '../input/terminal_keys.c',
  '../render/display/glyphs.c',
  '../render/display/image_file.c',
  '../render/display/kitty.c',
  '../render/display/kms.c',
  '../render/display/kms_buffer.c',
  '../render/display/kms_output.c',
  '../render/display/panel.c',
  '../render/display/sixel.c',
  '../render/display/strips.c',
  '../render/display/terminal.c',
  'linux/access_direct.c',
  'linux/arguments.c',
  'linux/cards.c',
  'linux/cpu.c',
  'linux/devices.c',
  'linux/easel.c',
  'linux/guardian.c',
  'linux/loop.c',
  'linux/memory.c',
  'linux/neighbours.c',
  'linux/pace.c',
  'linux/picture.c',
  'linux/platform.c',
  'linux/seat_console.c',
  'linux/seat_terminal.c',
  'linux/settings.c',
  'linux/settings_keys.c',
  'linux/signals.c',
  'linux/stillness.c',
  'linux/threads.c',
  'linux/virtual_terminal.c',
  'linux/walk.c',
)
libseat = dependency('libseat', required: get_option('libseat'), include_type: 'system')
player_sources += files(libseat.found() ? 'linux/access_managed.c' : 'linux/access_unmanaged.c')
player_needs = [
  core,
  level_source,
  message,
  libseat,
  cc.find_library('m'),
  cc.find_library('resolv'), # for base 64
  dependency('inih', include_type: 'system'),
  dependency('libdrm', include_type: 'system'),
  dependency('libevdev', include_type: 'system'),
  dependency('libpng', include_type: 'system'),
  dependency('threads'),
]
player = declare_dependency(
  dependencies: player_needs,
  link_with: static_library('player', player_sources, dependencies: player_needs))

# Kept apart so that a test can link it with a clock of its own.
player_main = declare_dependency(
  sources: files('linux/main.c'),
  compile_args: version_argument,
  dependencies: player)
kinlamp = executable('kinlamp', dependencies: player_main, install: true)
