format: 2
id: header-missing
tags: [restates-error]
when:
  trigger: the compiler cannot find a header
  output:
    - 'fatal error: {header}.h: No such file or directory'
    - 'fatal error: {header}.hpp: No such file or directory'
do:
  directive: "If `find / -name NAME.h` shows it, add its folder with -I or pkg-config. If not, install the library's development package (libNAME-dev; libc6-dev for standard headers): the library alone has no headers. Do not write a stub or remove the include."
