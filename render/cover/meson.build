core_sources += files(
  'coverage.c',
  'scan_convert.c',
  'span_buffer.c',
  'tile_mask.c',
)
