id: engine-mismatch
when:
  trigger: a package refuses this version of node
  command: npm
  output: error code EBADENGINE
do:
  directive: 'Switch to the version in .nvmrc, .node-version or engines, with the version manager that is installed. Do not edit engines or turn the check off: the failure returns as a syntax error or a crash.'
examples:
  fires:
    - command: npm install
      exit: 1
      output: |
        npm error code EBADENGINE
        npm error engine Unsupported engine
        npm error engine Not compatible with your version of node/npm: undefined
        npm error notsup Not compatible with your version of node/npm: undefined
        npm error notsup Required: {"node":">=24"}
        npm error notsup Actual:   {"node":"v20.20.2","npm":"11.19.1"}
  silent:
    - command: npm run build
      exit: 1
      output: |
        npm error Missing script: "build"
        npm error
        npm error To see a list of scripts, run:
        npm error   npm run
unproven: The cure is another node, which a scenario cannot count on.
