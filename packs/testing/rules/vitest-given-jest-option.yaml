format: 2
id: vitest-given-jest-option
tags: [restates-error]
when:
  trigger: Vitest is given an option of Jest
  output:
    - 'CACError: Unknown option `--testPathPattern'
    - 'CACError: Unknown option `--runInBand`'
    - 'CACError: Unknown option `--watchAll`'
do:
  directive: This project tests with Vitest, not Jest. Give part of a path as a plain argument, use --no-file-parallelism for --runInBand, and `vitest run` for a single run. Do not install Jest.
