format: 2
id: timeout-not-found
when:
  trigger: there is no timeout program, as on macOS
  command: timeout
  output:
    - 'timeout: command not found'
    - 'command not found: timeout'
do:
  directive: "The command behind it never ran. macOS has no `timeout`: drop it and set the time limit of your shell tool, or use `gtimeout` if Homebrew's coreutils are there. For a server, start it with `&`, keep `$!`, and kill that when you are done."
