import_sources += files(
  'bevels.c',
  'brush.c',
  'glowing_sides.c',
  'mesh.c',
  'name_list.c',
  'report.c',
  'scene.c',
  'scene_triggers.c',
  'search.c',
  'start.c',
  'warnings.c',
)
