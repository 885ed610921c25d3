format: 2
id: no-package-json
tags: [restates-error]
when:
  trigger: a package manager runs outside any package
  command: [npm, pnpm, yarn]
  output:
    - Could not read package.json
    - ERR_PNPM_NO_IMPORTER_MANIFEST_FOUND
    - ERR_PNPM_NO_PKG_MANIFEST
    - Couldn't find a package.json file in
do:
  directive: Find the package with `git ls-files ":/*package.json"`, and `cd` to its folder in the same call. Do not run `npm init` here, which starts a second, empty project.
