foreach linter : ['clang-tidy', 'clang-format', 'flake8', 'mypy', 'shellcheck']
  test(linter, find_program('run'), args: [linter, meson.project_build_root()],
    suite: 'lint', timeout: 600)
endforeach
test('freestanding', find_program('freestanding.sh'), args: [core_sources, cpu_sources, viewer_sources],
  suite: 'lint', timeout: 300)
test('layout', find_program('python3'), args: [files('test_layout.py'), core_sources, viewer_sources],
  env: room_path, protocol: 'tap', suite: 'lint')
test('links', find_program('python3'), args: files('test_links.py'),
  env: room_path, protocol: 'tap', suite: 'lint')
test('structure', find_program('python3'), args: files('test_structure.py'),
  env: room_path, protocol: 'tap', suite: 'lint')
