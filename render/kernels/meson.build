core_sources += files(
  'scalar.c',
  'spans.c',
)

vector_kernels = []
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt']
  avx512 = avx2 + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl', '-mavx512vbmi']
  foreach name, flags : {'avx2': avx2, 'avx512': avx512}
    vector_kernels += static_library(name, name + '.c',
      c_args: flags, include_directories: root, kwargs: library_options)
  endforeach
elif host_machine.cpu_family() == 'aarch64'
  vector_kernels += static_library('neon', 'neon.c', include_directories: root,
    kwargs: library_options)
endif
