core_sources += files(
  'air/atmosphere.c',
  'air/blend.c',
  'air/fade.c',
  'air/filters.c',
  'air/flares.c',
  'air/fog.c',
  'air/rain.c',
  'clip.c',
  'cover.c',
  'details.c',
  'drawing.c',
  'gaps.c',
  'inks.c',
  'inlet_walk.c',
  'kernels/scalar.c',
  'light/cache.c',
  'light/fill.c',
  'light/grid.c',
  'light/lightmaps.c',
  'light/lantern.c',
  'light/motion.c',
  'light/quads.c',
  'light/sky.c',
  'light/travellers.c',
  'objects/depth.c',
  'objects/objects.c',
  'objects/piece_clip.c',
  'objects/piece_draw.c',
  'objects/piece_light.c',
  'objects/piece_prepare.c',
  'objects/stance.c',
  'renderer.c',
  'riders.c',
  'scan.c',
  'shading.c',
  'sight.c',
  'spans.c',
)
foreach folder : ['view', 'overlay', 'display']
  subdir(folder)
endforeach

vector_kernels = []
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt']
  avx512 = avx2 + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl', '-mavx512vbmi']
  foreach name, flags : {'avx2': avx2, 'avx512': avx512}
    vector_kernels += static_library(name, 'kernels' / name + '.c',
      c_args: flags, include_directories: root)
  endforeach
elif host_machine.cpu_family() == 'aarch64'
  vector_kernels += static_library('neon', 'kernels/neon.c', include_directories: root)
endif
