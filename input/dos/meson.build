core_sources += files('scan_codes.c')
dos_sources += files('dos.c', 'dos_handler.S')
