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
  directive: List the targets with `grep -E '^[[:alnum:]_-]+:' Makefile`. With no Makefile, configure, CMakeLists.txt or meson.build generates it; with "needed by", a source is missing.
