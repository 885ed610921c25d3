examples:
  fires:
    - command: npx tsc --noEmit
      exit: 1
      output: |
        This is not the tsc command you are looking for

        To get access to the TypeScript compiler, tsc, from the command line either:
  silent:
    - command: npx tsc --noEmit
      exit: 2
      output: |
        a.ts(1,7): error TS2322: Type 'string' is not assignable to type 'number'.
