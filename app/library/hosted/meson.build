library_sources += files('level_load.c')
