examples:
  fires:
    - command: node /tmp/try.mjs
      exit: 1
      output: "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'greet' imported from /tmp/try.mjs"
    - command: node /tmp/try.mjs
      exit: 1
      output: "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'greet' imported from /private/tmp/try.mjs"
  silent:
    - command: node try.mjs
      exit: 1
      output: "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'greet' imported from /tmp/shop/try.mjs"
scenario:
  needs: [node]
  setup: |
    mkdir -p node_modules/greet && echo 'module.exports = "hello"' > node_modules/greet/index.js
    echo '{"main": "index.js"}' > node_modules/greet/package.json
    echo 'import word from "greet"; console.log(word)' > /tmp/try.mjs
  command: node /tmp/try.mjs > said
  fix: node --input-type=module < /tmp/try.mjs > said
  check: grep -x hello said
