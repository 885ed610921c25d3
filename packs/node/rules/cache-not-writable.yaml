format: 2
id: cache-not-writable
when:
  trigger: npm cannot write its cache
  command: [npm, npx]
  output: Your cache folder contains root-owned files
do:
  directive: Put npm_config_cache, pointing at a temporary folder, in front of this and each later npm or npx command. Do not change the folder's owner as the message says, or put the cache inside the repository.
  because: npm prints this whenever it may not write there, as in an agent's sandbox.
  instead: npm_config_cache="${TMPDIR:-/tmp}/npm-cache-$(id -u)" {command}
  if:
    not: {command: [npm --cache, npx --cache, npm cache, npm --offline]}
