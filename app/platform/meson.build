platform_sources = files('file_kind.c', 'memory.c', 'message.c')
