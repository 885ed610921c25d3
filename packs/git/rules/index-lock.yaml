format: 2
id: index-lock
tags: [restates-error]
when:
  trigger: git cannot write because index.lock exists
  command: git
  output: "Unable to create '{folder}/index.lock': File exists"
do:
  directive: 'Try again first: editors and parallel calls hold the lock briefly. Remove it only when no git process is running.'
  run: test ! -e {folder}/index.lock || { pgrep -lx git; test $? -eq 1 && rm {folder}/index.lock; }
  if:
    program: pgrep
    not: {git: in-progress}
