format: 3
id: gems-not-installed
tags: [obvious-fix]
when:
  trigger: gems of the lock file are not installed
  output:
    - Install missing gem executables with `bundle install`
    - (Bundler::GemNotFound)
  unless:
    command: [bundle install, bundle update]
do:
  directive: Run `bundle install`, which keeps the locked versions. Compare `ruby -v` with .ruby-version first, as each Ruby has its own gems.
  run: bundle install
  if:
    file: Gemfile.lock
    not: {output: 'bundler: command not found'}
