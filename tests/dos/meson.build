# Built for DOS, and run by test_dos.py.
executable('EXERCISE', 'exercise.c', name_suffix: 'EXE', dependencies: dos)
custom_target('probe', input: 'probe.asm', output: 'PROBE.COM',
  command: [nasm, '-fbin', '@INPUT@', '-o', '@OUTPUT@'], build_by_default: true)
