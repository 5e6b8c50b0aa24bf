suites += [
  'render/covering',
  'render/display/glyphs',
  'render/display/image_file',
  'render/display/kms_output',
  'render/display/panel',
  'render/effects',
  'render/live_light',
  'render/meshes',
  'render/motion',
  'render/palette',
  'render/real_levels',
  'render/rooms',
  'render/stack',
]

# On Arm itself, the suites above try the NEON kernel.
frames = executable('frames', 'arm/frames.c', c_args: '-DKERNEL=kernel_scalar', dependencies: core)
if build_machine.cpu_family() == 'x86_64'
  test('render/neon', find_program('arm/test_neon.sh'),
    args: [frames, kinlamp, bundled_level, core_sources], suite: 'scripts', timeout: 600)
endif
