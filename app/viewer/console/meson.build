core_sources += files(
  'commands.c',
  'console.c',
  'light_commands.c',
  'prompt.c',
)
