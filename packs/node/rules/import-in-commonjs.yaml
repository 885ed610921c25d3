format: 2
id: import-in-commonjs
tags: [restates-error]
when:
  trigger: an ES module runs as CommonJS
  command: node
  output: Cannot use import statement outside a module
do:
  directive: 'Name this one file .mjs, or run it as the package.json scripts do if it needs a build. Do not add "type": "module" to package.json, which breaks every file that uses require.'
