format: 2
id: module-not-found
tags: [common]
when:
  trigger: node cannot find a module or the script itself
  output:
    - "Error: Cannot find module '"
    - "[ERR_MODULE_NOT_FOUND]: Cannot find module '"
  unless:
    output: "Cannot find module 'node:"
  fallback: true
do:
  directive: For a package name, install the project's dependencies from its lock file. For a path, check the folder and whether it has to be built first; an ES import needs the file's extension. Do not install a package that package.json does not name just because it sounds right.
