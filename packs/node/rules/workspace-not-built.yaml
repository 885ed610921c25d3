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
  directive: '{package} belongs to this workspace, so it is not linked or not built yet. From the root, install and run the build script. Do not install it from a registry.'
