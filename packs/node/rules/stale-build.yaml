format: 3
id: stale-build
when:
  trigger: an import goes to the build output of a package, which is older than its source
  output:
    - not found in module '{folder}/dist/
  unless:
    output: "not found in module '{folder}/node_modules/"
do:
  directive: The import goes to that package's dist folder, which is probably older than its source. Build that package, and try again before you change the import.
