format: 2
id: tag-differs-on-remote
when:
  trigger: a tag names one commit here and another on the remote
  command:
    - git push
    - git fetch
    - git pull
  output:
    - -> {tag} (already exists)
    - -> {tag} (would clobber existing tag)
do:
  directive: "Compare `git ls-remote --tags origin {tag}` with `git rev-parse {tag}`. The remote's is the published one: give your commit a new tag, delete the local {tag}, and fetch. Branches in the same push or fetch were updated. Do not force the tag onto the remote."
