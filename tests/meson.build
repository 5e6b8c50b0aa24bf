if has_baker
  subdir('bench')
endif

check = dependency('check', required: get_option('tests'))
if not check.found()
  subdir_done()
endif

# The system's Python comes first, since that is the one that has the system's pyte.
system_python = find_program('/usr/bin/python3', 'python3')
room_path = {'PYTHONPATH': meson.current_source_dir() / 'support'}

if not has_baker
  subdir('package/alone')
  subdir_done()
endif

subdir('fuzz')
subdir('lint')
subdir('races')

support_sources = files(
  'support/baked.c',
  'support/imported.c',
  'support/library.c',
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
  'support/render_fixture.c',
  'support/two_rooms.c',
)
support = declare_dependency(
  dependencies: [check, bake, player],
  link_with: static_library('support', support_sources, dependencies: [check, bake, player]))

# Each folder adds its scripts as tests, and to `suites` the NAME of each Check suite in NAME.c.
suites = []
foreach folder : ['app', 'app/linux', 'data', 'data/lighthouse', 'input', 'package', 'released',
    'render', 'vm']
  subdir(folder)
endforeach

# Under the sanitizers, the suite `slow` would take minutes, so tests/run leaves it out.
slow = ['data/bake/lamps', 'data/bake/many_doors', 'data/bake/real_palettes', 'data/bake/shadows',
  'data/import/real_sources', 'render/real_levels']
foreach name : suites
  test(name, executable(name.underscorify(), name + '.c', dependencies: support), timeout: 300,
    suite: name in slow ? 'slow' : [], workdir: meson.current_source_dir())
endforeach

if build_machine.cpu_family() == 'x86_64'
  foreach name, library : {'dos': 'own', 'dos/djgpp': 'djgpp'}
    test(name, system_python, args: [files('dos/test_dos.py'), meson.project_build_root(), library],
      env: room_path, depends: [kinlamp, bundled_level], suite: ['dos', 'scripts'], timeout: 600,
      protocol: 'tap', priority: 1)
  endforeach
endif
