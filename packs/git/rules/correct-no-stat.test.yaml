examples:
  fires:
    - {command: git show HEAD --no-stat -p}
  silent:
    - {command: git show HEAD --stat}
    - {command: git show HEAD -- --no-stat}
    - {command: git merge --no-stat topic}
scenario:
  - name: the option is made up
    needs: [git]
    from: repo
    command: git show --no-stat > ../shown
    check: grep -x +20 ../shown
  - name: the subcommand has it
    needs: [git]
    from: repo
    command: git format-patch --no-stat --stdout -1
    expect: silent
