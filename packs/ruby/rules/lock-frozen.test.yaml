examples:
  fires:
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
    - command: bundle install
      exit: 16
      output: |
        The dependencies in your gemfile changed, but the lockfile can't be updated because frozen mode is set
  silent:
    - command: bundle install
      exit: 18
      output: |
        Your Ruby version is 3.1.2, but your Gemfile specified 3.4.1
scenario:
  needs: [ruby, bundle]
  from: greet
  setup: |
    mkdir .bundle tax && echo 'BUNDLE_FROZEN: "true"' > .bundle/config
    echo 'gem "tax", "1.0", path: "tax"' >> Gemfile
  command: bundle install --local
  fix: BUNDLE_IGNORE_CONFIG=1 BUNDLE_FROZEN=false BUNDLE_DEPLOYMENT=false bundle lock --local && bundle install --local
  check: |
    grep 'tax (1.0)' Gemfile.lock
    grep 'greet (1.0)' Gemfile.lock
    grep FROZEN .bundle/config
