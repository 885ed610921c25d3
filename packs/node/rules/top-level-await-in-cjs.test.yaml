examples:
  fires:
    - command: npx tsx probe.ts
      exit: 1
      output: |
        probe.ts:1:0: ERROR: Top-level await is currently not supported with the "cjs" output format
  silent:
    - command: npx tsx probe.ts
      exit: 1
      output: |
        probe.ts:1:4: ERROR: Expected ";" but found "x"
