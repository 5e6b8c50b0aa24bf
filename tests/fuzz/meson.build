# Each is a libFuzzer target in NAME.c, with the functions that it stands in front of.
fuzzers = {
  'bsp': [],
  'console': ['game_force_tick'],
  'kin': [],
  'map': [],
  'pak': [],
  'wad': [],
}

fuzz_support = static_library('fuzz', 'fuzz.c', dependencies: bake)
fuzz_targets = []
foreach name, wrapped : fuzzers
  link_args = ['-fsanitize=fuzzer']
  foreach function : wrapped + ['arena_take', 'file_close', 'file_open']
    link_args += '-Wl,--wrap=' + function
  endforeach
  fuzz_targets += executable(name, name + '.c', link_whole: fuzz_support, link_args: link_args,
    dependencies: bake)
endforeach
alias_target('fuzzers', fuzz_targets)
