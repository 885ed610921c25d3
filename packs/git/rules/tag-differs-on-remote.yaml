format: 2
id: tag-differs-on-remote
tags: [restates-error]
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
  directive: 'The remote''s {tag} is the published one: give your commit a new tag, delete the local {tag}, and fetch. The branches were updated. Do not force it.'
