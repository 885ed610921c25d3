format: 2
id: cache-not-writable
when:
  trigger: npm cannot write its cache
  command: [npm, npx]
  output: Your cache folder contains root-owned files
do:
  directive: npm prints this whenever it may not write there, as in a sandbox, so do not chown. Put a temporary npm_config_cache before this and each later command.
  instead: npm_config_cache="${TMPDIR:-/tmp}/npm-cache-$(id -u)" {command}
  if:
    not: {command: [npm --cache, npx --cache, npm cache, npm --offline]}
