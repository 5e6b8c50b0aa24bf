gadget = executable('gadget', 'gadget.c', dependencies: dependency('libevdev', include_type: 'system'))
no_flips = shared_module('no_flips', 'no_flips.c', dependencies: dependency('libdrm', include_type: 'system'))

foreach name : ['console', 'example', 'input', 'screens']
  test('vm' / name, system_python, args: files('test_' + name + '.py'),
    env: room_path + {'KINLAMP': kinlamp.full_path(), 'GADGET': gadget.full_path(),
      'NO_FLIPS': no_flips.full_path(), 'HAS_LIBSEAT': libseat.found().to_string('1', '')},
    depends: [kinlamp, baker, gadget, no_flips], protocol: 'tap', suite: 'vm', timeout: 900,
    priority: 1)
endforeach
