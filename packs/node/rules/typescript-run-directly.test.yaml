examples:
  fires:
    - command: node main.ts
      exit: 1
      output: |
        node:internal/modules/esm/get_format:189
          throw new ERR_UNKNOWN_FILE_EXTENSION(ext, filepath);
                ^
        TypeError [ERR_UNKNOWN_FILE_EXTENSION]: Unknown file extension ".ts" for /app/main.ts
            at Object.getFileProtocolModuleFormat [as file:] (node:internal/modules/esm/get_format:189:9)
            at defaultGetFormat (node:internal/modules/esm/get_format:232:36)
            at defaultLoad (node:internal/modules/esm/load:145:22)
  silent:
    - command: node nothing.js
      exit: 1
      output: |
        at Module._load (node:internal/modules/cjs/loader:1038:27)
            at Function.executeUserEntryPoint [as runMain] (node:internal/modules/run_main:164:12)
            at node:internal/main/run_main_module:28:49 {
          code: 'MODULE_NOT_FOUND',
          requireStack: []
        }
        Node.js v20.20.2
scenario:
  needs: [node, bun]
  setup: |
    echo '{"type": "module"}' > package.json
    echo 'import fs from "fs"; const name: string = "ran"; fs.writeFileSync(name, "")' > main.ts
    # From 22.18 on, node strips types unless told not to.
    ! node --help | grep -q no-.*strip-types || export NODE_OPTIONS=--no-experimental-strip-types
  command: node main.ts
  fix: bun main.ts
  check: |
    test -f ran
