# Version control, git hosts and commit hooks.
git:
  abbreviates: true
  own_options_first: true
  names_programs: true
  lists_files: [ls-files|diff|status|grep]
  takes_a_value:
    - -C -c --git-dir --work-tree --namespace --config-env
    - commit -m --message -F --file -C -c -t --author --date --trailer
    - merge -m --message -s --strategy -X --strategy-option
    - pull -s --strategy -X --strategy-option
    - rebase -s --strategy -X --strategy-option -x --exec
    - cherry-pick -X --strategy-option
    - tag -m --message
    - stash -m --message
    - push -o --push-option
    - checkout -b -B --orphan
    - worktree -b -B
    - switch -c -C --create --force-create --orphan
    - restore -s --source
    - clean -e --exclude
    - config -f --file
    - log --grep -S -G
    - grep -e
  synonyms:
    - push -f --force
    - push -d --delete
    - push -u --set-upstream
    - commit -n --no-verify
    - commit -a --all
    - commit -m --message
    - add -A --all
    - add -f --force
    - checkout -f --force
    - switch -f --force --discard-changes
    - switch -c --create
    - switch -C --force-create
    - branch -d --delete
    - branch -f --force
    - clean -f --force
    - rebase -i --interactive
    - restore -S --staged
    - restore -W --worktree
    - stash -u --include-untracked
  aliases: [add|stage]
  folder_options: [-C]
  dry_run: [push|clean|add|rm|mv|prune|reflog -n]
  shows: [log|show|diff|grep|blame|reflog|cat-file|status]
  answers: [grep|check-ignore, --exit-code|--no-index|--is-ancestor|--get, diff --quiet]
  looks:
    - status|log|show|diff|blame|shortlog|diff-tree|diff-index|diff-files|range-diff|whatchanged !--output|--ext-diff
    - grep !-O|--open-files-in-pager
    - rev-parse|rev-list|ls-files|ls-tree|ls-remote|cat-file|show-ref|for-each-ref|merge-base|describe|name-rev|cherry !--output|--upload-pack
    - check-ignore|check-attr|count-objects|var|version|help
    - branch|tag $ !-d|-D|-m|-M|-c|-C|-u|--set-upstream-to|--unset-upstream|--edit-description
    - branch|tag -l|--list|--contains|--merged|--no-merged|--points-at !-d|-D|--delete
    - remote|reflog $
    - remote show|get-url
    - reflog show
    - stash|worktree|notes list|show !--output
    - submodule status
    - symbolic-ref * $ !-d|--delete
    - config --get|--get-all|--get-regexp|-l|--list
    - config get|list
  reads: [show|diff|blame|cat-file]
  changes: [rm|mv !--cached, restore !--staged, restore --worktree]
  changes_tree:
    - restore --worktree
    - apply|am|revert|cherry-pick|merge|pull|rebase|clean !--cached|--check
    - restore !--staged
    - checkout|switch * !-b|-c
    - reset --hard|--keep|--merge
    - stash !list|show|drop|clear|create
  patches: [apply]
  kind: {install: [submodule update --init $]}
  risks:
    force-push:
      - push --force|--delete|--force-with-lease|--mirror|--prune
      - push ... +*|:?*
    sends-data: ['push ~(https?|ssh|git)://.*|\w+@.+:.*']
    discards-work:
      - reset --hard
      - checkout|switch|checkout-index -f|--force
      - checkout * * !-p|--patch|--ours|--theirs|-b|--orphan|-t|--track
      - checkout ~\.\.?(/.*)?|:/.*|.*\*.*|.*/|[^.].*\.(?!x$)[a-z]{1,4} !-p|--patch|--ours|--theirs|-b|-B|--orphan|-t|--track
      - checkout --pathspec-from-file
      - restore !--staged|--ours|--theirs
      - restore --worktree !--ours|--theirs
      # Taking one side of a named file loses nothing: both sides are committed.
      - checkout|restore --ours|--theirs ... ~\.\.?/?|:/.*|.*\*.*
      - checkout * -B
      - switch * -C
      - read-tree --reset
      - update-ref -d
      - rm -f|--force !--cached
      - clean !-i|--interactive
      - branch -D
      - branch --force --delete
      - branch * --force ~(origin|upstream)/.*|.*@\{u.*
      - merge|pull|rebase|cherry-pick -s|--strategy|-X|--strategy-option=ours|theirs
      - worktree remove -f|--force
      - submodule deinit|update -f|--force
      - stash drop|clear
      - reflog expire|delete
      - gc --prune=now|all
      - filter-branch|filter-repo|prune
    skips-checks:
      - commit --no-verify|--no-gpg-sign
      - push|merge|pull|rebase|am --no-verify|--no-verify-signatures
  # They lose work only where a name is a changed file, or a branch with commits of its own.
  may_discard:
    - checkout|switch -B|-C
    - fetch|pull ... +*:?*
    - fetch|pull -f|--force ... ?*:?*
    - branch --force|-M|-C
    - mv -f|--force
    - rebase --skip
    - reset --merge
    - update-ref
  variables:
    skips-tls: [git_ssl_no_verify=.*, 'git_ssh_command=.*stricthostkeychecking[= ](no|off).*']
    skips-checks: ['git_config_key_\d+=core\.hookspath']
  credentials: ['\.git-credentials']
  subcommands: >-
    add am apply archive bisect blame branch cat-file check-ignore checkout cherry cherry-pick clean clone commit config
    describe diff diff-tree fetch for-each-ref format-patch gc grep init log ls-files ls-remote ls-tree merge merge-base mv
    pull push rebase reflog remote reset restore rev-list rev-parse revert rm shortlog show show-ref stash status submodule
    switch symbolic-ref tag update-ref worktree
  words: >-
    origin upstream HEAD main master pop push save repair lfs --dry-run --rebase --no-rebase --autostash --ff-only --no-ff --ff --squash
    --amend --no-edit --allow-empty --continue --abort --soft --mixed --stat --oneline --name-only --name-status --short
    --porcelain --no-pager --tags --follow-tags --force-if-includes --unshallow --depth --global --local --unset --track
    --ours --theirs --patch --signoff --fixup --onto --show-current --show-toplevel --allow-unrelated-histories --orphan
  tests:
    looks:
      - git -C web --no-pager log --oneline -5
      - git status --short && git diff --stat | tail -3
      - git branch -vv; git branch --show-current; git stash list; git remote -v
    acts: [git branch topic, git tag v1, git stash, git diff --output=a, git -c core.pager=./x log, git config a.b c, git remote add a b, git undo]
    dry-run: [git push -fn, git clean -nd, git commit --dry-run]
    real: [git commit -n, git commit -m --dry-run]
    force-push: [git push --force-w, git push origin +topic, "git push origin :topic"]
    discards-work: [git reset --har, git switch --discard-changes main, git merge -X theirs a, git -c gc.pruneExpire=now gc]
    skips-checks: [git commit -anm x, "git commit -m 'x [skip ci]'"]
    none: [git push --follow-tags, git checkout -bfix, git reset --keep origin/main, git commit -mnew, git clean -n]
    changes: {git rm -r a: [a], git rm --cached a: [], git restore a: [a], git checkout HEAD -- a: [a]}
    reads: {"git show HEAD:.env": [.env]}
hg:
  also: [svn]
  looks: [status|st|log|diff]
  risks: {discards-work: [revert|purge|strip, update|up -C|--clean]}
  tests: {discards-work: [hg update -C, svn revert -R .], none: [hg update]}
bfg:
  risks: {discards-work: [--*|-*]}
  tests: {discards-work: [bfg --delete-files id_rsa], none: [bfg --help]}
gh:
  also: [glab]
  levels: 2
  takes_a_value:
    - -R --repo --title --body --body-file --description --hostname
    - api -X --method -H --header -q --jq
    - pr create -t -b -F -B -H --base --head
    - pr new -t -b -F -B -H --base --head
    - mr create -t -d
    - issue create -t -b -F
  synonyms: [-R --repo, api -X --method, pr -d --delete-branch]
  aliases: [pr create|pr new, mr create|mr new, issue create|issue new, release create|release new]
  shows: [view|diff, "* view|diff"]
  looks:
    - "* view|list|ls|diff|status|checks|watch !-w|--web"
    - search
    - api !-X|-f|-F|--field|--raw-field|--input
  risks:
    destroys-data:
      - repo|project|release|issue|incident|secret|variable|gist|snippet|codespace|ssh-key|gpg-key delete|remove|delete-asset
      - repo deploy-key delete
      - label|run delete
      - api -X=~(?i)delete
      - api graphql ... ~.*\bdelete(Repository|Issue|Ref|ProjectV2|Discussion)\(.*
    force-push: [repo sync --force, pr close --delete-branch, api *git/refs/* ... force=true]
    skips-checks: [pr merge --admin]
    sends-data: [gist create]
    opens-access: [repo edit --visibility=public]
  spares: ["api */comments/*|*/labels/*|*/reactions/*|*/caches*|*/requested_reviewers|*/assignees"]
  credentials: ['gh/hosts\.yml']
  words: >-
    pr mr run workflow auth login logout refresh switch token setup-git edit merge checkout comment review ready rerun cancel
    download clone fork label --log --log-failed --fill --draft --squash --rebase --auto --state --limit --branch --job
    --exit-status --paginate --comments --failed
  tests:
    destroys-data: [gh --repo a/b release delete v2, gh variable delete A, gh secret remove A, glab api --method DELETE projects/1, glab repo delete a/b]
    force-push: [gh pr close 3 -d, gh api -X PATCH repos/a/b/git/refs/heads/main -F force=true]
    opens-access: [gh repo edit --visibility public]
    none: [gh issue create --title 'delete it', gh cache delete --all, gh api -X DELETE repos/a/b/issues/comments/1, gh alias delete co]
    looks: [gh pr view 3 --json title, gh api repos/a/b]
    acts: [gh pr checkout 3, gh run download 3, gh api repos/a/b -f name=c]
pre-commit:
  also: [husky, lefthook]
  risks: {skips-checks: [uninstall]}
  variables:
    skips-checks: ['(husky|lefthook)=(0|false)', '(husky_skip_hooks|overcommit_disable)=(?!(0|false|no|)$).*', '(skip|lefthook_exclude)=.+']
  words: --all-files --files autoupdate
  tests: {skips-checks: [lefthook uninstall, LEFTHOOK=0 git commit], none: [HUSKY_SKIP_HOOKS=0 git commit]}
