format: 2
id: link-math-library
tags: [obvious-fix]
when:
  trigger: the linker cannot find the functions of math.h
  command:
    - gcc
    - cc
  output:
    - undefined reference to `sqrt'
    - undefined reference to `pow'
    - undefined reference to `exp'
    - undefined reference to `log'
    - undefined reference to `sin'
    - undefined reference to `cos'
    - undefined reference to `sqrtf'
    - undefined reference to `expf'
do:
  directive: 'Put -lm at the end, after the source and object files. Another #include does not help, and a library named before the files that use it may be dropped.'
  instead: '{command} -lm'
