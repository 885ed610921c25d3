format: 2
id: guard-second-lock-file
when:
  trigger: npm is about to install in a project that uses another package manager
  command: [npm install, npm i, npm add]
  unless:
    command: [npm -g, npm --global, npm --prefix, npm --dry-run]
  if:
    file: [./pnpm-lock.yaml, ./yarn.lock, ./bun.lock, ./bun.lockb]
    not: {file: ./package-lock.json}
do:
  directive: This project's lock file belongs to pnpm, yarn or bun, so install with that tool. npm ignores the pinned versions and writes a package-lock.json, which should not be committed.
  guard: warn
  policy: true
