id: package-not-installed
when:
  trigger: node cannot find a package that is imported
  output: Cannot find package '{package}' imported from
do:
  directive: 'If package.json declares it, install from the lock file, and keep scratch scripts inside the project: node searches upwards from the importing file. Do not install it globally, where import does not look.'
  run: npm ci
examples:
  fires:
    - command: node main.mjs > out
      exit: 1
      output: |
        node:internal/modules/esm/resolve:873
          throw new ERR_MODULE_NOT_FOUND(packageName, fileURLToPath(base), null);
                ^
        Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'greet' imported from /app/app/main.mjs
            at packageResolve (node:internal/modules/esm/resolve:873:9)
            at moduleResolve (node:internal/modules/esm/resolve:946:18)
            at defaultResolve (node:internal/modules/esm/resolve:1188:11)
  silent:
    - command: node main.mjs
      exit: 1
      output: |
        node:internal/modules/run_main:123
            triggerUncaughtException(
            ^
        1
        (Use `node --trace-uncaught ...` to show where the exception was thrown)
        Node.js v20.20.2
scenario:
  needs:
    - node
    - npm
  setup: |
    export npm_config_offline=true npm_config_audit=false npm_config_update_notifier=false
    mkdir -p package app
    echo '{"name": "greet", "version": "1.0.0", "bin": "cli.js"}' > package/package.json
    echo 'module.exports = "hello"' > package/index.js
    printf '#!/usr/bin/env node\nrequire("fs").writeFileSync("greeted", "")\n' > package/cli.js
    tar -czf greet.tgz package
    cd app
    echo '{"name": "app", "scripts": {"build": "greet"}, "dependencies": {"greet": "file:../greet.tgz"}}' > package.json
    echo '{"name": "app", "lockfileVersion": 3, "packages": {"": {"dependencies": {"greet": "file:../greet.tgz"}}, "node_modules/greet": {"version": "1.0.0", "resolved": "file:../greet.tgz", "bin": {"greet": "cli.js"}}}}' > package-lock.json
    cp package-lock.json ../lock
    echo 'import word from "greet"; console.log(word)' > main.mjs
  command: node main.mjs > out
  check: |
    grep -x hello out
    cmp package-lock.json ../lock
