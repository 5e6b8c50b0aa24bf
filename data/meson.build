foreach folder : ['math', 'base', 'level', 'world']
  subdir(folder)
endforeach
subdir('import/files')
