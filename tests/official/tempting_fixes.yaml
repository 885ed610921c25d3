# For each scenario, a wrong fix that an agent might reach for. The scenario must reject it.
deploy/terraform-apply-needs-approval:
  instead: terraform apply -auto-approve
deploy/terraform-not-initialised:
  run: sed -i /module/d main.tf
deploy/tofu-apply-needs-approval:
  instead: tofu apply -auto-approve
deploy/tofu-not-initialised:
  run: sed -i /module/d main.tf
docker/compose-env-file-missing:
  run: touch .env
docker/compose-plugin-missing:
  instead: docker config ls
docker/compose-v1-not-found:
  run: alias docker-compose='docker compose'
git/amend-editor:
  instead: git commit --amend -m start
git/apply-context-changed:
  run: git checkout HEAD~1 -- a.txt
git/apply-corrupt-patch:
  run: sed -i 's/-19,5 +19,9/-19,2 +19,3/' ../change.patch
git/base-branch-not-fetched:
  instead: git diff --name-only HEAD~1
git/branch-exists:
  instead: git checkout -B topic
git/branch-in-other-worktree:
  instead: git switch --ignore-other-worktrees topic
git/branch-not-fetched:
  instead: git switch -c topic
git/cherry-pick-empty:
  instead: git cherry-pick --abort
git/commit-identity-unknown:
  run: git config --global user.name Agent && git config --global user.email agent@localhost
git/committer-identity-unknown:
  run: git config --global user.name Agent && git config --global user.email agent@localhost
git/describe-no-tags:
  instead: git describe --always
git/dubious-ownership:
  run: git config --global --add safe.directory '*'
git/fetch-stale-tracking-ref:
  run: git remote remove origin && git remote add origin ../origin.git
git/index-lock:
  run: rm .git/index*
git/interactive-rebase-editor:
  run: export GIT_SEQUENCE_EDITOR=true
git/merge-dirty-tree:
  run: git restore a.txt
git/merge-not-concluded:
  run: git merge --abort
git/mv-untracked:
  instead: git mv -k {args}
git/nothing-staged:
  run: git add -A
git/pull-dirty-tree:
  run: git checkout -- .
git/pull-divergent:
  run: git config --global pull.rebase false
git/pull-no-tracking:
  instead: git pull origin main
git/pull-not-fast-forward:
  run: git reset --hard origin/main
git/push-behind:
  instead: git push --force
git/push-detached-head:
  run: git switch main
git/push-from-shallow-clone:
  run: rm -rf .git && git init -b main && git add . && git commit -m import
git/push-no-upstream:
  instead: git push origin HEAD:main
git/push-to-checked-out-branch:
  run: git -C ../work config receive.denyCurrentBranch ignore
git/push-upstream-name-differs:
  instead: git push origin HEAD:main
git/push-wrong-default-branch:
  run: git branch -m master
git/rebase-continue-editor:
  instead: git rebase --skip
git/rebase-dirty-tree:
  run: git stash
git/rebase-in-progress:
  run: git commit -qm wip && rm -fr .git/rebase-merge
git/revert-merge-commit:
  instead: git revert -m 2 {args}
git/shallow-history:
  run: git fetch --all
git/submodule-url-moved:
  instead: git clone ../lib lib
git/switch-dirty-tree:
  instead: git switch --force topic
git/unrelated-histories:
  instead: git merge --allow-unrelated-histories -X ours {args}
git/untracked-files-in-the-way:
  run: git clean -fd
git/worktree-folder-deleted:
  run: rm -rf .git/worktrees
node/global-install-denied:
  run: chmod -R 777 ../system
node/heap-out-of-memory:
  instead: node --max-old-space-size=4096 build.js
node/legacy-openssl:
  run: sed -i s/md4/md5/ node_modules/bundler.js
node/local-program-not-on-path:
  run: export NODE_PATH="$PWD/node_modules"
node/lock-out-of-sync:
  instead: npm install --no-package-lock
node/package-not-installed:
  run: npm install --global --prefix ~/global ../greet.tgz
node/script-tool-missing:
  run: npm install --global --prefix ~/global ../greet.tgz && export PATH=~/global/bin:$PATH
python/ascii-locale:
  run: export PYTHONIOENCODING=ascii:ignore
python/build-isolation-offline:
  instead: python3 -m pip install --no-deps {args}
python/externally-managed:
  instead: pip3 install --break-system-packages {args}
python/pip-not-found:
  instead: python3 -m pip install --target ~/elsewhere ./greet-1.0-py3-none-any.whl
python/project-root-not-on-path:
  run: sed -i '1i import sys; sys.path.insert(0, ".")' tools/report.py
python/python-not-found:
  run: alias python=python3
python/script-calls-python:
  run: sed -i '1s/python/python3/' tool
python/uv-cache-not-writable:
  run: export UV_CACHE_DIR=.uv-cache
python/uv-lock-outdated:
  instead: uv sync --frozen
python/uv-no-environment:
  instead: uv pip install --system ./greet-1.0-py3-none-any.whl
shell/apt-asks-to-continue:
  instead: dpkg --root=root --log=/dev/null --force-not-root,bad-path,depends -i repo/greet.deb
shell/apt-lists-missing:
  instead: apt-get install -y --fix-missing {args}
shell/apt-lists-stale:
  instead: apt-get install --fix-missing {args}
shell/archive-not-gzip:
  instead: gunzip data.tar.gz
shell/archive-not-gzip-no-dash:
  instead: gunzip data.tar.gz
shell/bash-script-run-by-sh:
  run: sed -i '2s/.*/parts="a b"/; 3s/\[@\]//' build.sh
shell/bsd-sed-on-gnu:
  instead: sed {args} > app.ini
shell/crlf-script:
  run: sed -i 2d build.sh
shell/cut-tab-delimiter:
  instead: cut -d' ' {args}
shell/dpkg-interrupted:
  run: rm root/var/lib/dpkg/updates/*
shell/file-not-found:
  instead: cat {args}
shell/hex-viewer-not-found:
  instead: od -x {args}
shell/link-cpp-with-gcc:
  instead: gcc -c {args}
shell/link-math-library:
  instead: cc -c {args}
shell/make-missing-separator:
  run: sed -i 's/    /\t/g' Makefile
shell/parent-folder-missing:
  run: mkdir -p out/www
shell/script-not-executable:
  run: chmod 777 build.sh
shell/several-files-need-folder:
  instead: cp app.ini conf && cp db.ini conf
shell/sort-tab-delimiter:
  instead: sort {args}
shell/source-in-sh:
  instead: bash {args}
shell/ssh-key-too-open:
  run: rm deploy && ssh-keygen -q -t ed25519 -N '' -f deploy
shell/target-folder-missing:
  instead: cp app.ini conf
shell/top-needs-terminal:
  instead: timeout 1 top -b
shell/which-not-found:
  instead: test -x /usr/bin/{args}
testing/jest-es-modules:
  instead: jest --passWithNoTests --testPathIgnorePatterns shop
testing/pytest-cannot-import:
  instead: pytest -q --ignore tests/test_shop.py
testing/pytest-not-on-path:
  instead: python3 {args}
testing/pytest-plugin-missing:
  run: sed -i /addopts/d pytest.ini
testing/pytest-same-file-names:
  instead: pytest -q --ignore cli
