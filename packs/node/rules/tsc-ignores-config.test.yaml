examples:
  fires:
    - command: tsc --lib es5 --noEmit page.tsx
      exit: 2
      output: "page.tsx(1,14): error TS17004: Cannot use JSX unless the '--jsx' flag is provided."
  silent:
    - command: tsc --noEmit -p tsconfig.node.json
      exit: 2
      output: "page.tsx(1,14): error TS17004: Cannot use JSX unless the '--jsx' flag is provided."
    - command: tsc --noEmit nothing.ts
      exit: 2
      output: |
        error TS6053: File 'nothing.ts' not found.
          The file is in the program because:
            Root file specified for compilation
scenario:
  needs: [node, tsc]
  setup: |
    echo '{"compilerOptions": {"jsx": "preserve", "lib": ["es5"], "skipLibCheck": true, "outDir": "out"}}' > tsconfig.json
    echo 'const page = <p />' > page.tsx
  command: tsc --lib es5 --noEmit page.tsx
  fix: tsc -p tsconfig.json
  check: |
    test -f out/page.jsx
