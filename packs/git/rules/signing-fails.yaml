id: signing-fails
when:
  trigger: git commit fails because it cannot be signed
  command:
    - git commit
    - git tag
  output: gpg failed to sign the data
do:
  directive: "The changes are still staged. Tell the user that the signing key is locked or absent. Do not switch signing off or make a key of your own: the project may require the user's signature."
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
unproven: Only the user can unlock the key.
