format: 3
id: gem-folder-not-writable
when:
  trigger: gems may not be written to the system's folder
  command: [bundle, gem]
  output: [Gem::FilePermissionError, It is likely that you need to grant write permissions for that path]
do:
  directive: See whether the user's own Ruby (rbenv, asdf, mise) is only off this shell's PATH. Otherwise set BUNDLE_PATH to a folder of yours outside the repository, for the install and for every later `bundle exec`; for a single gem, use `gem install --user-install`. Do not use sudo or change the folder's owner.
