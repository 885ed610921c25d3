format: 2
id: checkout-unknown-name
when:
  trigger: git checkout is given a name that is neither a branch nor a tracked file
  command: git checkout
  output:
    - pathspec '{name}' did not match any file(s) known to git
    - 'invalid reference: {name}'
  fallback: true
do:
  directive: If it is a file, git does not track it there and has nothing to restore; none of the other paths was restored either. If it is a branch, fetch it by name (`git fetch origin BRANCH:BRANCH`), since a shallow or single-branch clone gets no others from a plain fetch. Do not create it with -b, which starts an empty namesake.
