core_sources += files('actions.c', 'bindings.c', 'input.c', 'key_names.c')
linux_sources += files('feel.c')
window_sources += files('feel.c', 'input.c')
foreach folder : ['dos', 'evdev', 'terminal', 'window']
  subdir(folder)
endforeach
