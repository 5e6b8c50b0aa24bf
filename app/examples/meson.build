# Installed as source, and built here against the public header alone, so that they are linted.
foreach name : ['hello', 'walk']
  install_data(name + '.c', install_dir: get_option('datadir') / 'doc/kinlamp/examples')
  if not is_dos
    executable(name, name + '.c', dependencies: libkinlamp['shared'])
  endif
endforeach
