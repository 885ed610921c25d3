format: 2
id: pr-diff-path
when:
  trigger: gh pr diff is given a path
  command: gh pr diff
  output: accepts at most 1 arg(s)
do:
  directive: It takes no path. Pick the file out of the whole diff with `awk '/^diff --git/ { show = /NAME/ } show'`, or fetch the branch and use `git diff BASE...BRANCH -- PATH`.
