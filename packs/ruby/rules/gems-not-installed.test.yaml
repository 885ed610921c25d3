examples:
  fires:
    - command: bundle exec ruby -e 'require "greet"; File.write("ran", GREET)'
      exit: 1
      output: |
        /usr/share/rubygems-integration/all/gems/bundler-2.3.15/lib/bundler/definition.rb:486:in `materialize': Could not find greet-1.0 in any of the sources (Bundler::GemNotFound)
    - command: bundle exec standardrb
      exit: 127
      output: |
        bundler: command not found: standardrb
        Install missing gem executables with `bundle install`
  silent:
    - command: ruby main.rb
      exit: 1
      output: |
        /usr/share/rubygems-integration/all/gems/bundler-2.3.15/lib/bundler/runtime.rb:309:in `check_for_activated_spec!': You have already activated greet 2.0, but your Gemfile requires greet 1.0. Prepending `bundle exec` to your command may solve this. (Gem::LoadError)
scenario:
  - name: a script
    needs: [ruby, bundle]
    from: greet
    setup: |
      mkdir ~/source && mv vendor/cache ~/source/gems
      gem generate_index --directory ~/source
      sed -i "s|https://gems.example.com|file://$HOME/source|" Gemfile Gemfile.lock
    command: bundle exec ruby -e 'require "greet"; File.write("ran", GREET)'
    check: test "$(cat ran)" = 1.0
  - name: a program that the Gemfile may lack
    needs: [ruby, bundle]
    setup: touch Gemfile && bundle lock
    command: bundle exec standardrb
    expect: no-fix
