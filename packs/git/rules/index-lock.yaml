format: 2
id: index-lock
when:
  trigger: git cannot write because index.lock exists
  command: git
  output: "Unable to create '{folder}/index.lock': File exists"
do:
  directive: Try again first, since the lock is often gone by now. If a git process is running, wait for it. Remove the lock only when none is, and never the index itself, which holds what is staged.
  because: A killed command leaves the lock behind, but editors and parallel calls hold it briefly too.
  run: test ! -e {folder}/index.lock || { pgrep -lx git; test $? -eq 1 && rm {folder}/index.lock; }
  if:
    program: pgrep
    not: {git: in-progress}
