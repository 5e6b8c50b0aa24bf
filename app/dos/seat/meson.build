dos_sources += files('machine.c')
