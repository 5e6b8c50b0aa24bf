platform_sources = files('file_kind.c', 'message.c')
