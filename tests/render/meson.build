suites += [
  'render/capacities',
  'render/crowds',
  'render/display/glyphs',
  'render/display/image_file',
  'render/display/kms_output',
  'render/display/panel',
  'render/live_light',
  'render/long_runs',
  'render/palette',
  'render/real_levels',
  'render/stack',
  'render/texture_animation',
  'render/views',
]

# These suites have tests of one kernel, which they run when they are given its name.
kernels = ['scalar'] + {'x86_64': ['avx2', 'avx512'], 'aarch64': ['neon']}.get(
  host_machine.cpu_family(), [])
foreach name : ['covering', 'effects', 'meshes', 'rooms']
  program = executable('render_' + name, name + '.c', dependencies: support)
  test('render' / name, program, timeout: 300)
  foreach kernel : kernels
    test('render' / name / kernel, program, args: kernel, timeout: 300)
  endforeach
endforeach

frames = executable('frames', 'arm/frames.c', c_args: '-DKERNEL=KL_CPU_SCALAR', dependencies: core)
foreach level : ['bundled', 'lqdm2']
  test('render/emulated_neon' / level, find_program('arm/test_neon.sh'), suite: 'scripts',
    args: [level, frames, kinlamp, bundled_level, core_sources, viewer_sources],
    depends: baker, timeout: 600)
endforeach
test('render/32_bits', find_program('arm/test_32_bits.sh'), suite: 'scripts')
