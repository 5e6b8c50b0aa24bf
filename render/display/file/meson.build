command_sources += files('paletted_file.c')
linux_sources += files('image_file.c')
