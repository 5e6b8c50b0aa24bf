core_sources += files(
  'bodies.c',
  'body.c',
  'commands.c',
  'lamps.c',
  'light_styles.c',
  'movers.c',
  'snapshot.c',
  'state.c',
  'steering.c',
  'sun.c',
  'trigger_actions.c',
  'trigger_conditions.c',
  'triggers.c',
  'world.c',
)
subdir('collision')
