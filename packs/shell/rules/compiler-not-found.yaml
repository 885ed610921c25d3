id: compiler-not-found
tags: [restates-error]
when:
  trigger: there is no C compiler or make
  output:
    - ': gcc: command not found'
    - ': g++: command not found'
    - ': make: command not found'
    - ': gcc: not found'
    - ': make: not found'
    - 'make: cc: No such file or directory'
    - 'make: gcc: No such file or directory'
    - 'make: g++: No such file or directory'
    - "command 'gcc' failed: No such file or directory"
do:
  directive: 'Install the set at once: `apt-get install -y build-essential` (build-base on Alpine). gcc alone can lack the C headers, g++ and make.'
unproven: The cure is an installation, and a scenario has no network.
