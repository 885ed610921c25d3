id: describe-no-tags
when:
  trigger: git describe finds no tags
  command: git describe
  output:
    - No names found, cannot describe anything
    - No tags can describe
do:
  directive: 'Fetch the tags, with --unshallow too in a shallow clone. Do not make up a tag or add --always: the build would get a wrong version.'
  run: git fetch --tags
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
  needs:
    - git
  setup: |
    git init -q --bare -b main origin.git
    git init -q -b main work
    cd work
    seq 1 20 > a.txt
    git add a.txt
    git commit -qm start
    git remote add origin ../origin.git
    git push -qu origin main
    git tag -a v1.2.0 -m Release
    git push -q origin v1.2.0
    git clone -q --no-tags ../origin.git ../ci
    cd ../ci
  command: git describe --tags > ../version
  check: |
    grep -qx v1.2.0 ../version
