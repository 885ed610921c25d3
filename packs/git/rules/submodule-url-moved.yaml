format: 2
id: submodule-url-moved
when:
  trigger: a submodule cannot be cloned from the address that this clone remembers
  command: git submodule update
  output: into submodule path '{path}' failed
do:
  directive: Compare the address in the message with the one in .gitmodules. If that has changed, `git submodule sync --recursive` copies it into the local config; if they agree, it is access that is missing. Do not clone the library into place by hand, which gets its newest commit and not the pinned one.
