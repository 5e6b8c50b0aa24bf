test('released', system_python, args: [files('test_released.py'), kinlamp], env: room_path,
  depends: baker, protocol: 'tap', timeout: 300)
