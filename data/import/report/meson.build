import_sources += files(
  'name_list.c',
  'report.c',
  'warnings.c',
)
