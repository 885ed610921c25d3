examples:
  fires:
    - command: |
        sleep 2
        echo up | tee state
      exit: 1
      output: 'sleep: invalid time interval: echo'
    - command: |
        sleep 2
        curl -s localhost:3000 | head
      exit: 1
      output: 'sleep: invalid time interval: curl'
    - command: |
        make | head -5
        echo done
      exit: 1
      output: 'head: echo: No such file or directory'
    - command: |
        make | tail -5
        echo done
      exit: 1
      output: 'tail: echo: No such file or directory'
  silent:
    - command: head notes
      exit: 1
      output: 'head: notes: No such file or directory'
