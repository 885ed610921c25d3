examples:
  fires:
    - command: git describe --tags > ../version
      exit: 128
      output: 'fatal: No names found, cannot describe anything.'
    - command: git describe
      exit: 128
      output: |
        fatal: No tags can describe '4d1aff09a18f82d2b1fa7f7204dca30ec5befab9'.
        Try --always, or create some tags.
  silent:
    - command: git describe nothing --always
      exit: 128
      output: 'fatal: Not a valid object name nothing'
scenario:
  - name: a shallow clone
    needs: [git]
    from: repo-with-remote
    setup: |
      git tag -a v1.2.0 -m Release
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
      git push -q --follow-tags
      git clone -q --depth 1 "file://$PWD/../origin.git" ../ci && cd ../ci
    command: git describe > ../version
    check: |
      grep -q ^v1.2.0-1- ../version
  - name: a project with no tags
    needs: [git]
    from: repo-with-remote
    command: git describe --tags
    expect: no-fix
  - name: only lightweight tags, as git says itself
    needs: [git]
    from: repo-with-remote
    setup: |
      git tag v1
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
    command: git describe
    expect: silent
