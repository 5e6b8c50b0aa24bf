import_sources += files(
  'bevels.c',
  'brush.c',
  'mesh.c',
  'player_start.c',
  'scene.c',
  'scene_entities.c',
  'scene_triggers.c',
)
