examples:
  fires:
    - command: git merge topic
      exit: 1
      output: |
        Auto-merging a.txt
        CONFLICT (content): Merge conflict in a.txt
        Automatic merge failed; fix conflicts and then commit the result.
    - command: git rebase topic
      exit: 1
      output: |
        Rebasing (1/1)
        Auto-merging a.txt
        CONFLICT (content): Merge conflict in a.txt
        error: could not apply 876c4b2... main
        hint: Resolve all conflicts manually, mark them as resolved with
        hint: "git add/rm <conflicted_files>", then run "git rebase --continue".
        hint: You can instead skip this commit: run "git rebase --skip".
  silent:
    - command: git merge nothing
      exit: 1
      output: 'merge: nothing - not something we can merge'
scenario:
  needs: [git, perl]
  from: [repo, topic-branch]
  setup: |
    echo main >> a.txt && git commit -qam main
    git switch -q topic
  command: git rebase main
  fix: perl -ni -e 'print unless /^[<=>]{7}/' a.txt && git diff --check && git add a.txt && GIT_EDITOR=true git rebase --continue
  check: |
    test "$(git branch --show-current)" = topic
    grep -x main a.txt
    grep -x topic a.txt
