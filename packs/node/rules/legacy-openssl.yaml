format: 2
id: legacy-openssl
tags: [obvious-fix]
when:
  trigger: an old build tool uses a hash that OpenSSL 3 has switched off
  command: [node, npm, npx, yarn, pnpm, webpack]
  output:
    - ERR_OSSL_EVP_UNSUPPORTED
do:
  directive: Allow the legacy provider for this command, and for each later one that builds; the lasting cure is to upgrade the tool, usually webpack 4. Do not patch node_modules, which the next install undoes.
  instead: NODE_OPTIONS="$NODE_OPTIONS --openssl-legacy-provider" {command}
  if:
    not:
      - {output: NODE_OPTIONS=}
      - {file: package.json, contains: NODE_OPTIONS=}
