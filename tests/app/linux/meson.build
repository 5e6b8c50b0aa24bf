suites += [
  'app/linux/cards',
  'app/linux/level_list',
  'app/linux/message',
  'app/linux/pace',
  'app/linux/stillness',
  'app/linux/threads',
]

test('app/linux/terminal', system_python, args: [files('test_terminal.py'), kinlamp],
  env: room_path, depends: baker, timeout: 300)
test('app/linux/baking', find_program('test_baking.py'),
  args: [kinlamp, baker, bundled_wad], timeout: 300)
