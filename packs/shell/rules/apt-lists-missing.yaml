format: 2
id: apt-lists-missing
tags: [common, obvious-fix]
when:
  trigger: apt does not know a package
  command:
    - apt-get install
    - apt install
  output:
    - Unable to locate package
    - has no installation candidate
  unless:
    command: [apt-get update, apt update]
  if:
    not: {ran: [apt-get update, apt update]}
do:
  directive: 'Images ship with empty package lists: run `apt-get update` before you try other spellings.'
  run: apt-get update
