format: 2
id: header-missing
tags: [restates-error]
when:
  trigger: the compiler cannot find a header
  output:
    - 'fatal error: {header}.h: No such file or directory'
    - 'fatal error: {header}.hpp: No such file or directory'
do:
  directive: 'Add its folder with -I or pkg-config, or install libNAME-dev: the library alone has no headers. Do not write a stub.'
