format: 2
id: no-npm-lock
when:
  trigger: npm ci finds no package-lock.json
  command: npm ci
  output: can only install with an existing package-lock.json
do:
  directive: 'Look for pnpm-lock.yaml, yarn.lock, bun.lock or a packageManager field, here and in the folders above, and use that tool. Run `npm install` only if there is none: it ignores their pinned versions and adds a second lock file.'
