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
  directive: If it is a file, git does not track it, and no other path was restored either. If it is a branch, run `git fetch origin BRANCH:BRANCH`; -b would start an empty namesake.
