format: 3
id: top-level-await-in-cjs
tags: [restates-error]
when:
  trigger: tsx or esbuild takes a script with top-level await for CommonJS
  output: Top-level await is currently not supported with the "cjs" output format
do:
  directive: 'Name the script .mts, or wrap it in an async function. Do not add "type": "module" to package.json for it.'
unproven: tsx is not among the programs that the scenarios have.
