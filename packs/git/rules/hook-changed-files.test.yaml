examples:
  fires:
    - command: git add new.txt && git commit -m New
      exit: 1
      output: |
        format...................................................................Failed
        - hook id: format
        - files were modified by this hook
    - command: git commit -m New
      exit: 1
      output: |
        reformatted app.py
        All done!
        1 file reformatted.
    - command: git commit -am More
      exit: 1
      output: |
        2 files reformatted, 4 files left unchanged
  silent:
    - command: git commit -m Nothing
      exit: 1
      output: |
        format...............................................(no files to check)Skipped
        On branch main
        Untracked files:
          (use "git add <file>..." to include in what will be committed)
scenario:
  - name: a formatter
    needs: [git, perl, pre-commit]
    from: repo
    setup: |
      echo 'repos: [{repo: local, hooks: [{id: format, name: format, language: system, entry: perl -pi -e s/untidy/tidy/, files: txt}]}]' > .pre-commit-config.yaml
      git add . && git commit -qm hooks && pre-commit install
      echo untidy > new.txt && git add new.txt && echo local > debug.log
    command: git commit -m New
    check: |
      git show HEAD:new.txt | grep -x tidy
      test "$(git log --format=%s | xargs)" = "New hooks start"
      ! git cat-file -e HEAD:debug.log
  - name: the user's own edits are in the tree
    needs: [git, perl, pre-commit]
    from: repo
    setup: |
      echo 'repos: [{repo: local, hooks: [{id: format, name: format, language: system, entry: perl -pi -e s/untidy/tidy/, files: txt}]}]' > .pre-commit-config.yaml
      git add . && git commit -qm hooks && pre-commit install
      echo untidy > new.txt && echo local > debug.log
      { echo unsaved; seq 1 20; } > a.txt
    command: git add new.txt && git commit -m New
    expect: no-fix
  - name: a hook that checks all files, and so sets nothing aside
    needs: [git, perl, pre-commit]
    setup: |
      git init -q -b main work && cd work
      mkdir docs && seq 1 20 > docs/a.txt
      echo 'repos: [{repo: local, hooks: [{id: format, name: format, language: system, entry: perl -pi -e s/untidy/tidy/, files: txt}]}]' > .pre-commit-config.yaml
      git add . && git commit -qm start
      printf '%s\n' '#!/bin/sh' 'pre-commit run --all-files && git diff --quiet -- $(git diff --cached --name-only)' > .git/hooks/pre-commit
      chmod +x .git/hooks/pre-commit
      echo untidy > new.txt && git add new.txt
      cd docs && echo unsaved >> a.txt
    command: git commit -m New
    check: |
      git show HEAD:new.txt | grep -x tidy
      ! git show HEAD:docs/a.txt | grep unsaved
      grep -x unsaved a.txt
  - name: the project's own hook, which sets nothing aside
    needs: [git]
    from: repo
    setup: |
      printf '%s\n' '#!/bin/sh' 'git show :new.txt | grep -q untidy || exit 0' 'echo tidy > new.txt; echo 1 file reformatted; exit 1' > .git/hooks/pre-commit
      chmod +x .git/hooks/pre-commit
      echo untidy > new.txt && git add new.txt
      echo unsaved >> a.txt
    command: git commit -m New
    expect: no-fix
    fix: git add new.txt && git commit -m New
    check: |
      git show HEAD:new.txt | grep -x tidy
      ! git show HEAD:a.txt | grep unsaved
