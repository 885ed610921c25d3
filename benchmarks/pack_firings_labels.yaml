# Model-labelled. `read` firings on the corpus were read. One is `wrong` if its advice or its fix misses the cause.
git/add-ignored-path: {read: 2}
git/conflict: {read: 4}
git/index-lock: {read: 1}
git/push-behind: {read: 2}
node/module-not-found: {read: 6}
python/ascii-locale: {read: 16, wrong: 2}  # the code itself encodes as ASCII
python/django-not-set-up: {read: 10}
python/file-not-found: {read: 1}
python/interpreter-too-new: {read: 3}
python/module-not-found: {read: 43, wrong: 3}  # two mistyped test labels, and one error that a test provokes
python/project-root-not-on-path: {read: 2}
python/relative-import-in-script: {read: 1}
python/script-not-found: {read: 13}
shell/cd-no-such-folder: {read: 3}
shell/command-not-found: {read: 25, wrong: 2}  # a loop variable called `path` emptied zsh's PATH
shell/editor-not-found: {read: 2}
shell/sed-expression: {read: 1}
shell/shell-cannot-open-path: {read: 1}
shell/target-folder-missing: {read: 1}
shell/unbalanced-quotes: {read: 2}
shell/zsh-unmatched-glob: {read: 4}
testing/pytest-cannot-import: {read: 3, wrong: 3}  # two missing dependencies, which its fix does not cure, and one error that a test provokes
testing/pytest-fixture-missing: {read: 3, wrong: 1}  # an argument that a mock was meant to fill
testing/pytest-no-such-test: {read: 4}
testing/pytest-not-installed: {read: 32}
testing/pytest-not-on-path: {read: 13}
