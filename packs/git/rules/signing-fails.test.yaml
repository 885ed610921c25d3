examples:
  fires:
    - command: git commit -am More
      exit: 128
      output: |
        error: gpg failed to sign the data
        fatal: failed to write commit object
  silent:
    - command: git commit -m More
      exit: 1
      output: |
        On branch main
        nothing to commit, working tree clean
