bake_sources = files(
  'bake.c',
  'cell_tables.c',
  'cells.c',
  'clusters.c',
  'colour/cloud.c',
  'colour/colours.c',
  'colour/exposure.c',
  'colour/mips.c',
  'colour/oklab.c',
  'colour/screen_palette.c',
  'colour/swatches.c',
  'colour/texel_palette.c',
  'dome.c',
  'draft.c',
  'faces_carve.c',
  'faces_merge.c',
  'facets.c',
  'kin_writer.c',
  'leak.c',
  'light/bounce.c',
  'light/casters.c',
  'light/clearing.c',
  'light/curves.c',
  'light/direct.c',
  'light/fan.c',
  'light/layer.c',
  'light/light.c',
  'light/links.c',
  'light/mirror.c',
  'light/nearby.c',
  'light/obstacles.c',
  'light/samples.c',
  'light/sheet_loop.c',
  'light/shine.c',
  'light/sources.c',
  'light/stored.c',
  'light/spot_mirror.c',
  'light/survey.c',
  'light/tracer.c',
  'mesh/flocks.c',
  'mesh/husks.c',
  'mesh/instances.c',
  'mesh/masters.c',
  'mesh/parts.c',
  'mesh/spots.c',
  'partition.c',
  'rovers.c',
  'sheets.c',
  'shrink.c',
  'solids.c',
  'space.c',
  'wiring.c',
)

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
