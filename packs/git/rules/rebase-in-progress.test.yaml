examples:
  fires:
    - command: git rebase main
      exit: 128
      output: |
        fatal: It seems that there is already a rebase-merge directory, and
        I wonder if you are in the middle of another rebase.  If that is the
        case, please try
            git rebase (--continue | --abort | --skip)
        If that is not the case, please
            rm -fr ".git/rebase-merge"
        and run me again.  I am stopping in case you still have something
  silent:
    - command: git rebase topic
      exit: 1
      output: |
        CONFLICT (content): Merge conflict in a.txt
        error: could not apply 876c4b2... main
        hint: Resolve all conflicts manually, mark them as resolved with
        hint: "git add/rm <conflicted_files>", then run "git rebase --continue".
        hint: You can instead skip this commit: run "git rebase --skip".
        hint: To abort and get back to the state before "git rebase", run "git rebase --abort".
        Could not apply 876c4b2... main
scenario:
  - name: resolved and staged
    needs: [git]
    from: [repo, topic-branch]
    setup: |
      echo main >> a.txt && git commit -qam main
      git switch -q topic
      ! git rebase main
      { seq 1 20; echo both; } > a.txt && git add a.txt
    command: git rebase main
    fix: GIT_EDITOR=true git rebase --continue
    check: |
      test "$(git branch --show-current)" = topic
      git show topic:a.txt | grep -x both
