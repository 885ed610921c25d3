format: 3
id: macos-find-printf
tags: [restates-error]
when:
  trigger: the find of macOS has no -printf
  command: find
  output: 'find: -printf: unknown primary or operator'
do:
  directive: Use `-exec stat -f '%m %z %N' {} +` for the time, size and path, or `-exec basename {} \;` for the name.
unproven: Only the BSD tools of macOS print this, and the scenarios run on Linux.
