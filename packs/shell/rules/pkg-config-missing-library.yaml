format: 2
id: pkg-config-missing-library
tags: [restates-error]
when:
  trigger: a build cannot find a library through pkg-config
  output: was not found in the pkg-config search path
do:
  directive: What is missing is usually libNAME-dev, not the search path. Set PKG_CONFIG_PATH only if NAME.pc exists.
