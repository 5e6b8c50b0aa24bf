subdir('entities')
subdir('textures')
subdir('map')
subdir('bsp')
