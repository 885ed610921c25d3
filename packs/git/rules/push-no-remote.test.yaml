examples:
  fires:
    - command: git push
      exit: 128
      output: |
        fatal: No configured push destination.
        Either specify the URL from the command-line or configure a remote repository using
            git remote add <name> <url>
        and then push using the remote name
            git push <name>
    - command: git push -u origin main
      exit: 128
      output: |
        fatal: 'origin' does not appear to be a git repository
        fatal: Could not read from remote repository.
        Please make sure you have the correct access rights
        and the repository exists.
  silent:
    - command: git push
      exit: 128
      output: |
        fatal: The current branch feature has no upstream branch.
        To push the current branch and set the remote as upstream, use
            git push --set-upstream origin feature
        To have this happen automatically for branches without a tracking
        upstream, see 'push.autoSetupRemote' in 'git help config'.
scenario:
  needs: [git]
  from: repo
  setup: |
    git init -q --bare -b main ../company.git && git remote add company ../company.git && git push -qu company main
    echo mine > mine.txt && git add mine.txt && git commit -qm mine
  command: git push origin main
  fix: git push "$(git remote)" main
  check: |
    git -C ../company.git cat-file -e main:mine.txt
