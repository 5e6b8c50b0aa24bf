panel_sources = files('panel.c')
linux_sources += panel_sources
window_sources += panel_sources
foreach folder : ['file', 'kms', 'terminal', 'vga', 'window']
  subdir(folder)
endforeach
