format: 2
id: pkg-config-missing-library
when:
  trigger: a build cannot find a library through pkg-config
  output: was not found in the pkg-config search path
do:
  directive: The development package is usually what is missing (libNAME-dev), not the search path; set PKG_CONFIG_PATH only if `find / -name 'NAME.pc'` shows the file. Do not write a .pc file or switch the feature off unasked.
