examples:
  fires:
    - command: dash -c 'source ./env.sh && printenv STAGE > stage'
      exit: 127
      output: 'dash: 1: source: not found'
    - command: source .venv/bin/activate
      exit: 127
      output: 'sh: 1: source: not found'
  silent:
    - command: source nothing.sh
      exit: 1
      output: 'bash: line 1: nothing.sh: No such file or directory'
scenario:
  - name: a path
    needs: [dash]
    setup: &setup |
      echo 'export STAGE=test' > env.sh
    command: dash -c 'source ./env.sh && printenv STAGE > stage'
    check: |
      grep -x test stage
  - name: a bare name, which sh looks for on the PATH
    needs: [dash]
    setup: *setup
    command: dash -c 'source env.sh'
    expect: no-fix
