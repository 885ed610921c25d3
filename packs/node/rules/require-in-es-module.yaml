format: 2
id: require-in-es-module
tags: [restates-error]
when:
  trigger: CommonJS code runs as an ES module
  output:
    - require is not defined in ES module scope
    - __dirname is not defined in ES module scope
    - module is not defined in ES module scope
do:
  directive: 'Name this one file .cjs, or use import and import.meta in it. Do not remove "type": "module" from package.json, which changes how every other file loads.'
