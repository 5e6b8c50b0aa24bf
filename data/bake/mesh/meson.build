bake_sources += files(
  'collision_meshes.c',
  'instance_clusters.c',
  'instances.c',
  'light_probes.c',
  'lods.c',
  'masters.c',
  'parts.c',
)
