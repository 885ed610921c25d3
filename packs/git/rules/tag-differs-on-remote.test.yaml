examples:
  fires:
    - command: git push origin v1.0.0
      exit: 1
      output: |
        To ../origin.git
         ! [rejected]        v1.0.0 -> v1.0.0 (already exists)
        error: failed to push some refs to '../origin.git'
        hint: Updates were rejected because the tag already exists in the remote.
    - command: git fetch --tags
      exit: 1
      output: |
        From ../origin
         ! [rejected]        v1.0.0     -> v1.0.0  (would clobber existing tag)
  silent:
    - command: git push origin v2
      exit: 1
      output: |
        error: src refspec v2 does not match any
        error: failed to push some refs to '../origin.git'
scenario:
  needs: [git]
  from: repo-with-remote
  setup: |
    git tag v1.0.0 && git push -q origin v1.0.0
    echo mine > mine.txt && git add mine.txt && git commit -qm mine
    git tag -f v1.0.0
  command: git push origin v1.0.0
  fix: git tag v1.0.1 v1.0.0 && git tag -d v1.0.0 && git fetch --tags && git push origin v1.0.1
  check: |
    git -C ../origin.git cat-file -e v1.0.1:mine.txt
    ! git -C ../origin.git cat-file -e v1.0.0:mine.txt
    git fetch --tags
