examples:
  fires:
    - {command: tsc --noEmit | head, given: &local {programs: [], files: [node_modules/.bin/tsc]}}
  silent:
    - {command: tsc --noEmit, given: {programs: [tsc], files: [node_modules/.bin/tsc]}}
    - {command: npx tsc --noEmit, given: *local}
    - {command: npm install -g typescript && tsc, given: *local}
scenario:
  - name: it is only in node_modules
    from: local-program
    command: tsx main.ts
    check: grep -x main.ts ran
  - name: it is on PATH
    from: local-program
    setup: export PATH=$PWD/node_modules/.bin:$PATH
    command: tsx main.ts
    expect: silent
