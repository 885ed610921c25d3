format: 2
id: wrong-package-manager
tags: [restates-error]
when:
  trigger: the project names another package manager
  command: [pnpm, yarn]
  output:
    - This project is configured to use {manager}
    - package.json defines "packageManager"
do:
  directive: "Use the tool and version in the packageManager field of package.json, through `corepack` if it is not installed. Do not edit the field or fall back to npm: each tool ignores the others' lock files."
