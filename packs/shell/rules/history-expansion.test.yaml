examples:
  fires:
    - command: git commit -m "Handle !important"
      exit: unknown
      output: 'bash: !important: event not found'
  silent:
    - command: 'false'
      exit: 1
scenario:
  needs: [bash]
  setup: |
    printf '%s\n' 'echo "Handle !important" > message' 'test -f message' > typed
  command: bash --norc -i < typed
  fix: '{ echo "set +H"; cat typed; } | bash --norc -i'
  check: |
    grep -x 'Handle !important' message
