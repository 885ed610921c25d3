format: 2
id: apt-lists-stale
tags: [obvious-fix]
when:
  trigger: apt cannot fetch a package that its lists still name
  command:
    - apt-get install
    - apt install
  output: Unable to fetch some archives
do:
  directive: 'The mirror has usually replaced that version: refresh the lists and install again. Do not add --fix-missing as the message offers, which goes on without the packages that it cannot get.'
  run: apt-get update
  if:
    output: ['404', File not found, Failed to stat]
    not: {command: [apt-get update, apt update]}
