format: 2
id: lock-out-of-sync
tags: [common, obvious-fix]
when:
  trigger: npm ci refuses a lock file that does not match package.json
  command: npm ci
  output: can only install packages when your package.json and package-lock.json
do:
  directive: If package.json was changed on purpose, update the lock file in place, and commit it. Deleting it upgrades every dependency.
  instead: npm install {args}
  if:
    not:
      - {file: [pnpm-lock.yaml, yarn.lock, bun.lock, bun.lockb]}
      - {file: package.json, contains: ['"packageManager": "pnpm', '"packageManager": "yarn', '"packageManager": "bun']}
