format: 2
id: push-declined-by-server
tags: [restates-error]
when:
  trigger: the server's hook declines a push
  command: git push
  output:
    - hook declined)
    - (push declined due to
do:
  directive: Read the lines that start with `remote:`. If the branch is protected, push to a new branch and open a pull request; if a file is refused, take it out of the commits that hold it. Pulling or forcing changes nothing.
  because: The refusal is a policy of the server, and has nothing to do with being behind.
