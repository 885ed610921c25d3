format: 3
id: needs-bundle-exec
tags: [obvious-fix]
when:
  trigger: a program loaded another version of a gem than the lock file names
  command: [rake, rspec, rails, rubocop, jekyll, cucumber, fastlane, pod, puma, sidekiq, ruby]
  output: You have already activated {gem} {version}, but your Gemfile requires
  unless:
    command: bundle exec
    output: is a default gem
do:
  directive: Run the project's Ruby programs through `bundle exec`. Do not uninstall the other version or update the lock file.
  instead: bundle exec {command}
