core_sources += files('actions.c', 'bindings.c', 'input.c', 'key_names.c')
linux_sources += files('sensitivity.c')
window_sources += files('input.c', 'sensitivity.c')
foreach folder : ['dos', 'evdev', 'terminal', 'window']
  subdir(folder)
endforeach
