format: 2
id: apt-asks-to-continue
tags: [obvious-fix]
when:
  trigger: apt asks for confirmation, and there is nobody to answer
  command:
    - apt-get install
    - apt install
  output: Do you want to continue? [Y/n] Abort
do:
  directive: Read the list of changes, then add -y, with DEBIAN_FRONTEND=noninteractive so that packages such as tzdata ask nothing either.
  instead: DEBIAN_FRONTEND=noninteractive apt-get install -y {args}
  if:
    not: {output: will be REMOVED}
