examples:
  fires:
    - command: rubocop app
      exit: 127
      output: 'zsh:1: command not found: rubocop'
    - command: rspec spec/cart_spec.rb
      exit: 127
      output: 'bash: line 1: rspec: command not found'
      given: {files: {Gemfile.lock: "GEM\n  specs:\n    rspec-core (3.12.0)\n"}}
  silent:
    - command: rubocop app
      exit: 127
      output: 'bash: line 1: rubocop: command not found'
      given: {files: {Gemfile.lock: "GEM\n  specs:\n    rspec-core (3.12.0)\n"}}
scenario:
  needs: [ruby, bundle]
  setup: |
    mkdir -p tool/bin
    printf '#!/usr/bin/env ruby\nFile.write("ran", ARGV[0])\n' > tool/bin/jekyll && chmod +x tool/bin/jekyll
    echo 'Gem::Specification.new("jekyll", "1.0") { |s| s.summary = "Builds"; s.authors = ["Shop"]; s.executables = ["jekyll"] }' > tool/jekyll.gemspec
    echo 'gem "jekyll", path: "tool"' > Gemfile
    GEM_HOME=~/gems bundle install --local
    export GEM_HOME=~/gems
  command: jekyll build
  check: test "$(cat ran)" = build
