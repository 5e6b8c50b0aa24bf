level_sources = files('catalogue.c')
