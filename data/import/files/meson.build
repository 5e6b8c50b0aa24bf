# The part of the importers that the player needs too.
file_bytes_source = files('file_bytes.c') # the library has this one too
file_access_sources = file_bytes_source + files(
  'any_case.c',
  'archive.c',
  'doom_directory.c',
  'pak.c',
)

file_access = declare_dependency(
  link_with: static_library('file_access', file_access_sources,
    include_directories: root, build_by_default: false))
