format: 3
id: gem-folder-not-writable
tags: [restates-error]
when:
  trigger: gems may not be written to the system's folder
  command: [bundle, gem]
  output: [Gem::FilePermissionError, It is likely that you need to grant write permissions for that path]
do:
  directive: The user's own Ruby (rbenv, asdf, mise) may only be off this PATH. Otherwise set BUNDLE_PATH to a folder of yours in every call, or use `gem install --user-install`. Do not use sudo.
