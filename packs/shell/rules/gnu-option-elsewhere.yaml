format: 2
id: gnu-option-elsewhere
when:
  trigger: a GNU option is given to a BSD or BusyBox program
  output:
    - Option --{option} is not supported
    - multi-call binary
  fallback: true
do:
  directive: This is the BSD or BusyBox version, as on macOS and Alpine. Keep to POSIX options (`grep -E` for -P, `find -exec` for --include and -printf), or use perl or Python. Do not just drop the option, which changes the result.
