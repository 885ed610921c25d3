format: 2
id: mv-untracked
tags: [obvious-fix]
when:
  trigger: git mv fails because the file is not tracked
  command: git mv
  output: not under version control, source={source}, destination={destination}
do:
  directive: Move it with plain `mv -n`, and add it under the new name if it belongs in the repository. Do not copy it, which leaves the old file to be imported or committed.
  instead: mv -n {args}
  if:
    args: '{source} {destination}'
    not:
      - {command: [git -C, git commit]}
      - {file: './{destination}'}
