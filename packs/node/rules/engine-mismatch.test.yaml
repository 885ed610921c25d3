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
    - command: yarn install --offline
      exit: 1
      output: |
        [1/5] Validating package.json...
        warning No license field
        error @: The engine "node" is incompatible with this module. Expected version ">=18". Got "12.22.6"
        error Found incompatible module.
    - command: pnpm install --engine-strict
      exit: 1
      output: |
        ERR_PNPM_UNSUPPORTED_ENGINE  Unsupported environment (bad pnpm and/or Node.js version)
        Your Node version is incompatible with "/app".
  silent:
    - command: npm run build
      exit: 1
      output: |
        npm error Missing script: "build"
        npm error
        npm error To see a list of scripts, run:
        npm error   npm run
scenario:
  needs: [node, node12, yarn]
  setup: |
    echo '{"engines": {"node": ">=18"}}' > package.json
    mkdir ~/old
    ln -s "$(type -P node12)" ~/old/node
    new=$PATH
    export PATH=~/old:$PATH
  command: yarn install --offline
  fix: PATH=$new yarn install --offline
  check: |
    test -f yarn.lock
    grep ">=18" package.json
