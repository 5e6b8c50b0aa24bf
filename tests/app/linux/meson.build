suites += [
  'app/linux/cards',
  'app/linux/nearby_levels',
  'app/linux/message',
  'app/linux/pace',
  'app/linux/idle_detector',
  'app/linux/threads',
]

test('app/linux/terminal', system_python, args: [files('test_terminal.py'), kinlamp],
  env: room_path, protocol: 'tap', depends: baker, timeout: 300)
test('app/linux/editing', system_python, args: [files('test_editing.py'), kinlamp, baker],
  env: room_path, protocol: 'tap', timeout: 300)
if sdl.found()
  test('app/linux/window', system_python, args: [files('test_window.py'), kinlamp],
    env: room_path, protocol: 'tap', depends: [baker, window_module], timeout: 300)
endif
test('app/linux/baking', find_program('test_baking.py'),
  args: [kinlamp, baker, bundled_wad], env: room_path, protocol: 'tap', timeout: 300)
