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
  directive: This is the server's policy, so pulling or forcing changes nothing. Push a protected branch's work to a new one, and take a refused file out of the commits that hold it.
