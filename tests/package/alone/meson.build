# The tests of a build that has no baker. The builds for armhf and ThreadSanitizer use them too.
support_alone = declare_dependency(dependencies: [check, player],
  link_with: static_library('support', '../../support/main.c', '../../support/random.c',
    dependencies: [check, player]))
foreach name : ['app/linux/threads', 'data/math', 'input/evdev_device']
  test(name, executable(name.underscorify(), '../..' / name + '.c', dependencies: support_alone),
    timeout: 300)
endforeach
executable('racy', '../../races/racy.c', dependencies: player)

test('package/alone', system_python, args: [files('test_alone.py'), kinlamp], env: room_path,
  protocol: 'tap', timeout: 300)
test('package/deb', find_program('../test_deb.sh'), args: deb_arguments, timeout: 300)
test('those that need the baker', find_program('sh'), args: ['-c', 'exit 77'])
