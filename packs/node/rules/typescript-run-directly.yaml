format: 2
id: typescript-run-directly
tags: [restates-error]
when:
  trigger: node is given a TypeScript file
  output: Unknown file extension ".ts"
do:
  directive: Use the runner that the project has (tsx, bun, or its build followed by node); node itself strips types only from 22.6 on. Do not rename the file or change the module settings.
