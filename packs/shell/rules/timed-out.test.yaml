examples:
  fires:
    - command: ./build.sh
      exit: 124
      output: Command timed out after 2m 0s
  silent:
    - command: ./build.sh
      exit: 1
      output: compile error
    - command: timeout 5 npm run dev
      exit: 124
      output: Listening on port 3000
scenario:
  needs: [timeout]
  setup: |
    printf '%s\n' '#!/bin/sh' 'sleep 1 && touch built' > build.sh && chmod +x build.sh
    limited() { timeout 0.2 "$@"; }
  command: limited ./build.sh
  fix: ./build.sh > build.log 2>&1 & wait $!
  check: |
    test -f built
