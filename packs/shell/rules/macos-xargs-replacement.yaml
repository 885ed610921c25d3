format: 3
id: macos-xargs-replacement
when:
  trigger: the xargs of macOS will not make an argument of more than 255 bytes with -I
  output: 'xargs: command line cannot be assembled, too long'
do:
  directive: The list is not too long. With -I, this xargs allows 255 bytes for each argument that it fills in, and `sh -c '…'` is one. Add `-S 100000`, or use a `while read -r` loop.
unproven: Only the BSD tools of macOS print this, and the scenarios run on Linux.
