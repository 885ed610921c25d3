format: 2
id: module-not-found
tags: [common, restates-error]
when:
  trigger: node cannot find a module or the script itself
  output:
    - "Error: Cannot find module '"
    - "[ERR_MODULE_NOT_FOUND]: Cannot find module '"
  unless:
    output: "Cannot find module 'node:"
  fallback: true
do:
  directive: For a package, install from the lock file; one of this workspace must be built too. A relative path counts from the importing file, and an ES import needs its extension.
