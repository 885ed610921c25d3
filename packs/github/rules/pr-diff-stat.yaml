format: 2
id: pr-diff-stat
when:
  trigger: gh pr diff is given --stat, which it lacks
  command: gh pr diff --stat
  output: 'unknown flag: --stat'
do:
  directive: Pipe the diff into `git -C / apply --stat`, which prints the same table and changes nothing. For the names alone, use --name-only.
  because: Inside a repository, git would leave out the files that lie outside the current folder.
  instead: gh pr diff {args} | git -C / apply --stat
  if:
    not: {args: ['*--name-only*', '*--color*', '*--web*', '*-- *']}
