examples:
  fires:
    - command: git mv notes.txt docs/notes.txt
      exit: 128
      output: |
        fatal: renaming 'notes.txt' failed: No such file or directory
  silent:
    - command: git mv nothing.txt b.txt
      exit: 128
      output: |
        fatal: bad source, source=nothing.txt, destination=b.txt
scenario:
  needs: [git]
  from: repo
  setup: |
    echo notes > notes.txt && git add notes.txt
  command: git mv notes.txt docs/notes.txt
  fix: mkdir -p docs && git mv notes.txt docs/notes.txt
  check: |
    git ls-files docs | grep notes.txt
