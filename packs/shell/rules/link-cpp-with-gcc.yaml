format: 2
id: link-cpp-with-gcc
tags: [obvious-fix]
when:
  trigger: C++ code is linked with the C driver
  command:
    - gcc
    - cc
  output: 'undefined reference to `std::'
do:
  directive: Link with g++, which adds the C++ library in the right place. The source is fine; -c only hides the error by not linking.
  instead: g++ {args}
  if:
    program: g++
    not: {args: ['*.c', '*.c *']}
