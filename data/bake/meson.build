bake_sources = files(
  'bake.c',
  'capacities.c',
  'kin_writer.c',
  'shrink.c',
)
foreach folder : ['common', 'mesh', 'rules', 'cells', 'light', 'colour']
  subdir(folder)
endforeach

embree = cc.find_library('embree4', required: false)
if not embree.found()
  embree = cc.find_library('embree3')
endif

# These let loops with square roots and comparisons be vectorised, and change no result.
bake_args = ['-fno-math-errno', '-fno-trapping-math']
bake_needs = [importers, dependency('openmp'), embree]
bake = declare_dependency(
  dependencies: bake_needs,
  link_with: static_library('bake', bake_sources, c_args: bake_args, dependencies: bake_needs))
