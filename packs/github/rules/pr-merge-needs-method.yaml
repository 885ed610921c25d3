format: 2
id: pr-merge-needs-method
tags: [restates-error]
when:
  trigger: gh pr merge has no terminal to ask how to merge
  command: gh pr merge
  output: --merge, --rebase, or --squash required
do:
  directive: '`gh repo view --json squashMergeAllowed,mergeCommitAllowed,rebaseMergeAllowed` shows what is allowed, and the base branch''s log what is usual.'
