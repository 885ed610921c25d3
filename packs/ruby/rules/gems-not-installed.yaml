format: 3
id: gems-not-installed
when:
  trigger: gems of the lock file are not installed
  output:
    - Install missing gem executables with `bundle install`
    - (Bundler::GemNotFound)
  unless:
    command: [bundle install, bundle update]
do:
  directive: Run `bundle install`, which keeps the locked versions; `gem install` and `bundle update` do not. If the project is known to work here, compare `ruby -v` with .ruby-version first, as each Ruby has its own gems. A program that the Gemfile does not list stays missing.
  run: bundle install
  if:
    file: Gemfile.lock
    not: {output: 'bundler: command not found'}
