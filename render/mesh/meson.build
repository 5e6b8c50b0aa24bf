core_sources += files(
  'depth_buffer.c',
  'instance_state.c',
  'lod.c',
  'meshes.c',
  'triangle_clip.c',
  'triangle_cull.c',
  'triangle_draw.c',
  'vertex_light.c',
)
