id: push-no-upstream
tags:
  - common
when:
  trigger: git push fails because the branch has no upstream
  command: git push
  output:
    - as upstream, use git push --set-upstream origin {branch}
    # The first wording that matches counts. Where git names another remote, this one captures `--set-upstream`,
    # which no fix may hold, so the directive and git's own command stand alone.
    - as upstream, use git push {branch}
    - The current branch {branch} has no upstream branch
do:
  directive: Push the branch under its own name with --set-upstream. Do not push it to main to get past the error.
  because: A new branch has no remote counterpart yet, and the upstream also makes later pulls work.
  instead: git push --set-upstream origin {branch}
examples:
  fires:
    - command: git push
      exit: 128
      output: |
        fatal: The current branch feature has no upstream branch.
        To push the current branch and set the remote as upstream, use
            git push --set-upstream origin feature
        To have this happen automatically for branches without a tracking
        upstream, see 'push.autoSetupRemote' in 'git help config'.
    - command: git push 2>&1 | tail -8
      exit: 0
      output: |
        fatal: The current branch feature has no upstream branch.
        To push the current branch and set the remote as upstream, use
            git push --set-upstream origin feature
        To have this happen automatically for branches without a tracking
        upstream, see 'push.autoSetupRemote' in 'git help config'.
    - command: git push
      exit: 128
      output: |
        fatal: The current branch feature has no upstream branch.
        To push the current branch and set the remote as upstream, use
            git push --set-upstream upstream feature
        To have this happen automatically for branches without a tracking
        upstream, see 'push.autoSetupRemote' in 'git help config'.
  silent:
    - command: git push
      exit: 1
      output: " ! [rejected]        main -> main (fetch first)\nerror: failed to push some refs to '../origin.git'\nhint: Updates were rejected because the remote contains work that you do\nhint: not have locally. This is usually caused by another repository pushing\nhint: to the same ref. You may want to first integrate the remote changes\nhint: (e.g., 'git pull ...') before pushing again.\nhint: See the 'Note about fast-forwards' in 'git push --help' for details.\n"
    - command: git pull
      exit: 1
      output: |
        There is no tracking information for the current branch.
        Please specify which branch you want to merge with.
        See git-pull(1) for details.
            git pull <remote> <branch>
        If you wish to set tracking information for this branch you can do so with:
            git branch --set-upstream-to=origin/<branch> feature
scenario:
  needs:
    - git
  setup: |
    git init -q --bare -b main origin.git
    git init -q -b main work
    cd work
    seq 1 20 > a.txt
    git add a.txt
    git commit -qm start
    git remote add origin ../origin.git
    git push -qu origin main
    git switch -qc feature
    echo mine > mine.txt
    git add mine.txt
    git commit -qm mine
  command: git push
  check: |
    git -C ../origin.git cat-file -e feature:mine.txt
    ! git -C ../origin.git cat-file -e main:mine.txt
    test "$(git rev-parse --abbrev-ref '@{u}')" = origin/feature
