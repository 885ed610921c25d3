examples:
  fires:
    - {command: grep -rn total --include=*.py ., given: &zsh {env: {SHELL: /bin/zsh}}}
    - {command: make; echo ===; make test, given: *zsh}
    - {command: 'gh api repos/a/b/contents/c?ref=main', given: *zsh}
    - {command: 'pip install -e .[dev]', given: *zsh}
  silent:
    - {command: grep -rn total --include=*.py ., given: {env: {SHELL: /bin/bash}}}
    - {command: "grep -rn total --include='*.py' .", given: *zsh}
    - {command: grep -n total src/*.py, given: *zsh}
    - {command: bash -c 'echo ===', given: *zsh}
scenario:
  - name: a pattern for grep, and a rule of signs
    needs: [zsh]
    setup: echo total | tee a.ts b.tsx c.md
    command: zsh -fc 'echo === > out && grep -rl total --include=*.{ts,tsx} . >> out'
    check: test "$(LC_ALL=C sort out | xargs)" = './a.ts ./b.tsx ==='
  - name: a pattern for the shell
    needs: [zsh]
    setup: echo total > a.ts
    command: zsh -fc 'grep total *.ts'
    expect: silent
