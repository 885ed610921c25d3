format: 2
id: global-install-denied
tags: [restates-error]
when:
  trigger: a global npm install cannot write to the system folder
  command: [npm install -g, npm install --global, npm i -g]
  output: code EACCES
  unless:
    output: Your cache folder contains root-owned files
do:
  directive: "Install under your own home with --prefix, and run it from ~/.local/bin. Do not run npm as root or change the system folder's owner: every install script would get that power."
  instead: npm install --global --prefix ~/.local {args}
  if:
    line: last
    not:
      - {command: npm --prefix}
      - {args: [npm, npm@*]}  # the old one would still come first on the PATH
