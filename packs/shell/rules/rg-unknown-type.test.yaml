examples:
  fires:
    - command: rg -l -t tsx total . > found
      exit: 2
      output: |
        rg: unrecognized file type: tsx
  silent:
    - command: rg -t ts "total(" .
      exit: 2
      output: |
        rg: regex parse error:
            (?:total()
            ^
        error: unclosed group
scenario:
  needs: [rg]
  setup: |
    echo total > cart.tsx
  command: rg -l -t tsx total . > found
  fix: rg -l -g '*.tsx' total . > found
  check: |
    grep cart.tsx found
