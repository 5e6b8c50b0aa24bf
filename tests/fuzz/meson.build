# Each is a libFuzzer target in NAME.c, with what it needs besides the baker.
fuzzers = {
  'bsp': [],
  'console': [],
  'doom': [],
  'kin': [],
  'map': [],
  'pak': [],
  'replay': [],
  'settings': player,
  'wad': [],
}

# An ordinary build only compiles them, so that they keep up with the code and are linted.
if not get_option('fuzzers')
  fuzz_sources = ['fuzz.c']
  foreach name, needs : fuzzers
    fuzz_sources += name + '.c'
  endforeach
  static_library('fuzzers', fuzz_sources, dependencies: [bake, player])
  subdir_done()
endif

fuzz_support = static_library('fuzz', 'fuzz.c', dependencies: bake)
fuzz_link_args = ['-fsanitize=fuzzer',
  '-Wl,--wrap=arena_take,--wrap=file_close,--wrap=file_open,--wrap=viewer_advance']
fuzz_targets = []
foreach name, needs : fuzzers
  fuzz_targets += executable(name, name + '.c', link_whole: fuzz_support,
    link_args: fuzz_link_args, dependencies: [bake, needs])
endforeach
alias_target('fuzzers', fuzz_targets)
