format: 2
id: no-npm-lock
tags: [restates-error]
when:
  trigger: npm ci finds no package-lock.json
  command: npm ci
  output: can only install with an existing package-lock.json
do:
  directive: Look for pnpm-lock.yaml, yarn.lock or bun.lock, here and above, and use that tool. `npm install` ignores their versions and adds a second lock file.
