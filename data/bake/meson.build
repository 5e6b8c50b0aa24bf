bake_sources = files(
  'draft.c',
)

bake_needs = [importers, dependency('openmp')]
bake = declare_dependency(
  dependencies: bake_needs,
  link_with: static_library('bake', bake_sources, dependencies: bake_needs))
