examples:
  fires:
    - command: ruby main.rb
      exit: 1
      output: |
        /usr/share/rubygems-integration/all/gems/bundler-2.3.15/lib/bundler/runtime.rb:309:in `check_for_activated_spec!': You have already activated greet 2.0, but your Gemfile requires greet 1.0. Prepending `bundle exec` to your command may solve this. (Gem::LoadError)
  silent:
    - command: bundle exec ruby -e 'require "greet"; File.write("ran", GREET)'
      exit: 1
      output: |
        /usr/share/rubygems-integration/all/gems/bundler-2.3.15/lib/bundler/definition.rb:486:in `materialize': Could not find greet-1.0 in any of the sources (Bundler::GemNotFound)
    - command: bundle exec ruby main.rb
      exit: 1
      output: |
        /usr/share/rubygems-integration/all/gems/bundler-2.3.15/lib/bundler/runtime.rb:309:in `check_for_activated_spec!': You have already activated greet 2.0, but your Gemfile requires greet 1.0. Prepending `bundle exec` to your command may solve this. (Gem::LoadError)
scenario:
  needs: [ruby, bundle, gem]
  from: greet
  setup: |
    gem install --local --no-document ~/greet/*.gem
    echo 'require "greet"; require "bundler/setup"; File.write("ran", GREET)' > main.rb
  command: ruby main.rb
  check: test "$(cat ran)" = 1.0
