examples:
  fires:
    - command: git push
      exit: 128
      output: |
        ssh: connect to host github.com port 22: Operation timed out
        fatal: Could not read from remote repository.
    - command: git fetch
      exit: 128
      output: |
        ssh: connect to host github.com port 22: Connection timed out
        fatal: Could not read from remote repository.
    - command: git fetch
      exit: 128
      output: |
        ssh: connect to host github.com port 22: Connection refused
        fatal: Could not read from remote repository.
  silent:
    - command: git fetch
      exit: 128
      output: |
        ssh: connect to host git.example.com port 22: Connection timed out
        fatal: Could not read from remote repository.
    - command: ssh web uptime
      exit: 255
      output: 'ssh: connect to host web port 22: Connection timed out'
