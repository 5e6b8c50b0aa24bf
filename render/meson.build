core_sources += files(
  'light/lamps.c',
)

vector_kernels = []
