# The part of the importers that the player needs too.
file_access_sources = files(
  'any_case.c',
  'archive.c',
  'doom_directory.c',
  'file_bytes.c',
  'pak.c',
)

file_access = declare_dependency(
  link_with: static_library('file_access', file_access_sources,
    include_directories: root, build_by_default: false))
