examples:
  fires:
    - command: git submodule update --init
      exit: 1
      output: |
        fatal: repository '/app/copy/../old-address' does not exist
        fatal: clone of '/app/copy/../old-address' into submodule path '/app/copy/lib' failed
        Failed to clone 'lib'. Retry scheduled
        fatal: repository '/app/copy/../old-address' does not exist
        fatal: clone of '/app/copy/../old-address' into submodule path '/app/copy/lib' failed
        Failed to clone 'lib' a second time, aborting
  silent:
    - command: git submodule update nothing
      exit: 1
      output: "error: pathspec 'nothing' did not match any file(s) known to git"
scenario:
  needs: [git]
  setup: |
    export GIT_ALLOW_PROTOCOL=file
    git init -q -b main lib
    (cd lib && echo pinned > lib.txt && git add . && git commit -qm pinned)
    git init -q -b main work
    cd work
    seq 1 20 > a.txt
    git add a.txt
    git commit -qm start
    git submodule -q add ../lib lib
    git commit -qm "Add lib"
    (cd ../lib && echo newer > lib.txt && git commit -qam newer)
    git clone -q . ../copy
    cd ../copy
    git config submodule.lib.url "$PWD/../old-address"
  command: git submodule update --init
  fix: git submodule sync --recursive && git submodule update --init
  check: |
    grep -qx pinned lib/lib.txt
