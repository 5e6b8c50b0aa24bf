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
]
