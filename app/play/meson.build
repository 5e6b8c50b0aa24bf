core_sources += files(
  'commands.c',
  'console.c',
  'doors.c',
  'font.c',
  'game.c',
  'ground.c',
  'hud.c',
  'player.c',
  'slide.c',
  'sweep.c',
  'text.c',
  'unstick.c',
)
