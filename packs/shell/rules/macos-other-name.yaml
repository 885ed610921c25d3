format: 3
id: macos-other-name
tags: [restates-error]
when:
  trigger: macOS has this GNU program under another name
  output:
    - 'command not found: tac'
    - 'command not found: nproc'
    - 'command not found: sha256sum'
    - 'command not found: md5sum'
  if:
    command: [tac, nproc, sha256sum, md5sum]
do:
  directive: On macOS, tac is `tail -r`, nproc is `sysctl -n hw.ncpu`, sha256sum is `shasum -a 256`, and md5sum is `md5 -r`.
unproven: Only the BSD tools of macOS print this, and the scenarios run on Linux.
