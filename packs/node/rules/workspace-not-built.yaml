format: 2
id: workspace-not-built
tags: [common]
when:
  trigger: a package of the same workspace is imported before it is installed and built
  output:
    - Cannot find module '{package}'
    - Cannot find package '{package}'
    - Failed to resolve entry for package "{package}"
  if:
    file: [packages/*/package.json, libs/*/package.json, apps/*/package.json]
    contains: '"name": "{package}"'
    output: [module '@, package '@, package "@]
do:
  directive: "{package} is a package of this workspace, and others import its build output, which a fresh clone or worktree lacks. From the root, install with the project's package manager and run its build script, then try again. Do not install it from a registry or change the import."
