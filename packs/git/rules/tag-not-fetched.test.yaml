examples:
  fires:
    - command: git log v1.2.0..HEAD
      exit: 128
      output: "fatal: ambiguous argument 'v1.2.0..HEAD': unknown revision or path not in the working tree."
  silent:
    - command: git log vendor..HEAD
      exit: 128
      output: "fatal: ambiguous argument 'vendor..HEAD': unknown revision or path not in the working tree."
scenario:
  needs: [git]
  from: repo-with-remote
  setup: git -C ../origin.git tag v1.2.0 main
  command: git log v1.2.0..HEAD
  fix: git fetch --tags && git log v1.2.0..HEAD
  check: git rev-parse --verify v1.2.0
