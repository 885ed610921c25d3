examples:
  fires:
    - command: bundle install --local
      exit: 1
      output: |
        Installing greet 1.0
        Gem::FilePermissionError: You don't have write permissions for the /home/dev/gems directory.
    - command: bundle install --local
      exit: 5
      output: |
        Bundler::PermissionError: There was an error while trying to write to
        `/home/dev/gems/cache`. It is likely that you need to grant write
        permissions for that path.
  silent:
    - command: bundle install --local
      exit: 16
      output: |
        You are trying to install in deployment mode after changing
        your Gemfile. Run `bundle install` elsewhere and add the
        updated Gemfile.lock to version control.
        If this is a development machine, remove the /app/Gemfile freeze
        by running `bundle config unset frozen`.
        The list of sources changed
        The dependencies in your gemfile changed
        The gemspecs for path gems changed
        You have added to the Gemfile:
scenario:
  needs: [ruby, bundle]
  from: greet
  setup: mkdir -m 555 ~/gems
  command: bundle install --local
  fix: export BUNDLE_PATH=~/bundle && bundle install --local
  check: |
    bundle exec greet
    test "$(cat ran)" = 1.0
