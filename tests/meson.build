subdir('bench')

check = dependency('check', required: get_option('tests'))
if not check.found() or not get_option('baker')
  subdir_done()
endif

subdir('app')
subdir('fuzz')
subdir('lint')

support_sources = files(
  'support/baked.c',
  'support/imported.c',
  'support/main.c',
  'support/map_text.c',
  'support/meter.c',
  'support/overlap.c',
  'support/playground.c',
  'support/random.c',
  'support/ray_caster.c',
  'support/route.c',
  'support/scratch.c',
  'support/shapes.c',
  'support/studio.c',
  'support/two_rooms.c',
)
support = declare_dependency(
  dependencies: [check, bake, player],
  link_with: static_library('support', support_sources, dependencies: [check, bake, player]))

# Each is a Check suite in NAME.c.
suites = [
  'app/linux/cards',
  'app/linux/level_list',
  'app/linux/message',
  'app/linux/pace',
  'app/linux/stillness',
  'app/linux/threads',
  'data/bake/colours',
  'data/bake/gates',
  'data/bake/instances',
  'data/bake/lamps',
  'data/bake/real_palettes',
  'data/bake/shadows',
  'data/bake/shrink',
  'app/play/console',
  'app/play/doors',
  'app/play/hud',
  'app/play/husk',
  'app/play/lamps',
  'app/play/player',
  'app/play/replay',
  'app/play/quake_rules',
  'app/play/random_walk',
  'app/play/sun',
  'app/play/sweep',
  'app/play/swimming',
  'app/play/text',
  'app/play/triggers',
  'data/import/map_parser',
  'data/import/map_scene',
  'data/import/models',
  'data/import/plane_pool',
  'data/import/quake_textures',
  'data/import/real_sources',
  'data/level/level_file',
  'data/math',
  'render/covering',
  'render/effects',
  'render/live_light',
  'render/meshes',
  'render/motion',
  'render/real_levels',
  'render/rooms',
  'input/bindings',
  'input/evdev_device',
  'input/scan_codes',
  'input/terminal',
  'render/display/glyphs',
  'render/display/image_file',
  'render/display/kms_output',
  'render/display/panel',
  'render/palette',
]

# Under the sanitizers, the suite `slow` would take minutes, so tests/run leaves it out.
slow = ['data/bake/real_palettes', 'data/import/real_sources', 'render/real_levels']
foreach name : suites
  test(name, executable(name.underscorify(), name + '.c', dependencies: support), timeout: 300,
    suite: name in slow ? 'slow' : [])
endforeach

test('app/play/exits', executable('app_play_exits', 'app/play/exits.c', dependencies: support),
  workdir: meson.current_source_dir() / 'app/play', timeout: 300)

# The system's Python comes first, since that is the one that has the system's pyte.
system_python = find_program('/usr/bin/python3', 'python3')
room_path = {'PYTHONPATH': meson.current_source_dir() / 'support'}
test('app/linux/terminal', system_python, args: [files('app/linux/test_terminal.py'), kinlamp],
  env: room_path, depends: baker, timeout: 300)
subdir('vm')
test('data/import/doom/small', system_python,
  args: [files('data/import/doom/test_small.py'), kinlamp], env: room_path, depends: baker,
  timeout: 300)
test('data/import/doom/freedoom', system_python,
  args: [files('data/import/doom/test_freedoom.py'), meson.project_build_root()],
  env: {'PYTHONPATH': room_path['PYTHONPATH'] + ':' + meson.current_source_dir() / 'bench'},
  depends: [kinlamp, baker, sdl_frames], suite: 'scripts', timeout: 1800)
test('data/import/compiled', system_python, args: [files('data/import/test_compiled.py'), kinlamp],
  env: room_path, depends: baker, timeout: 300)
test('app/linux/baking', find_program('app/linux/test_baking.py'),
  args: [kinlamp, baker, bundled_wad], timeout: 300)
test('data/levels/lighthouse', find_program('data/levels/test_lighthouse.py'),
  args: [kinlamp, bundled_wad, meson.project_build_root()], depends: bundled_level, timeout: 300)
if build_machine.cpu_family() == 'x86_64'
  test('dos', system_python, args: [files('dos/test_dos.py'), meson.project_build_root()],
    env: room_path, depends: [kinlamp, bundled_level], suite: ['dos', 'scripts'], timeout: 600,
    priority: 1)
endif
test('data/import/real_models', find_program('data/import/test_real_models.py'), args: kinlamp,
  depends: baker, suite: 'slow', timeout: 600)
