format: 3
id: tag-not-fetched
tags: [restates-error]
when:
  trigger: a range starts at a version tag that this clone lacks
  command: [git log, git diff, git rev-list, git shortlog]
  output: "ambiguous argument 'v{major}.{rest}..HEAD'"
do:
  directive: This clone has no such tag. One that a release made on the host comes only with a fetch. `git fetch --tags && git tag --sort=-creatordate | head` settles in one call whether it exists, and under which name.
