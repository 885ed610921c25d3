examples:
  fires:
    - command: bundle install
      exit: 18
      output: |
        Your Ruby version is 3.1.2, but your Gemfile specified 3.4.1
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
