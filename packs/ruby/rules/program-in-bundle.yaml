format: 3
id: program-in-bundle
when:
  trigger: a program of the project's gems is not on the PATH
  command: [rspec, rubocop, rails, rake, cucumber, jekyll, brakeman, fastlane]
  output:
    - 'command not found: {name}'  # first, or the next would capture `zsh:1`
    - '{name}: command not found'
  unless:
    command: bundle exec
  if:
    file: Gemfile.lock
    contains: ['{name} (', '{name}-core (']
do:
  directive: It comes with the project's gems, so run it through `bundle exec`, after `bundle install` in a new checkout. Do not `gem install` it, which gives another version and none of its plugins.
  instead: bundle exec {command}
  if: {program: bundle}
