format: 2
id: make-no-target
tags: [restates-error]
when:
  trigger: make finds no Makefile or no such target
  command: make
  output:
    - No targets specified and no makefile found
    - No rule to make target
do:
  directive: Check the folder, and list the targets with `grep -E '^[[:alnum:]_-]+:' Makefile`. With no Makefile, look for configure, CMakeLists.txt or meson.build, which generate it; with "needed by", a source file is missing. Do not write a Makefile or an empty file to get past it.
