format: 2
id: submodule-url-moved
tags: [restates-error]
when:
  trigger: a submodule cannot be cloned from the address that this clone remembers
  command: git submodule update
  output: into submodule path '{path}' failed
do:
  directive: If .gitmodules has another address than the message, run `git submodule sync --recursive`; if the same, access is missing. A clone by hand gets the wrong commit.
