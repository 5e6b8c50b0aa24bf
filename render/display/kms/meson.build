linux_sources += files(
  'kms.c',
  'kms_buffer.c',
  'kms_hotplug.c',
  'kms_output.c',
)
