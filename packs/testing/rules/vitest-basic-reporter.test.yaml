examples:
  fires:
    - command: npx vitest run --reporter=basic
      exit: 1
      output: |
        Error: Failed to load custom Reporter from basic
  silent:
    - command: npx vitest run --reporter=./mine.js
      exit: 1
      output: |
        Error: Failed to load custom Reporter from ./mine.js
