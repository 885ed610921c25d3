id: signing-fails
tags: [restates-error]
when:
  trigger: git commit fails because it cannot be signed
  command:
    - git commit
    - git tag
  output: gpg failed to sign the data
do:
  directive: "The changes are still staged. Tell the user that the signing key is locked or absent. Do not switch signing off or make a key of your own: the project may require the user's signature."
unproven: Only the user can unlock the key.
