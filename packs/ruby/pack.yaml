name: ruby
version: 1.3.0
description: Bundler, gems, load paths and RSpec
license: MIT
x-fits: 'Gemfile gems.rb *.gemspec .ruby-version'  # `init` suggests it where a file has such a name
