core_sources += files('renderer.c')
foreach folder : ['view', 'overlay', 'kernels', 'cover', 'light', 'surface', 'mesh', 'effects',
  'pipeline', 'visibility', 'display']
  subdir(folder)
endforeach
