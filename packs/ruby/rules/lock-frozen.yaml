# Reported in https://github.com/mastodon/mastodon/issues/39186
format: 3
id: lock-frozen
when:
  trigger: the Gemfile has changed, and Bundler is set not to change the lock file
  output:
    - You are trying to install in deployment mode after changing
    - changed, but the lockfile can't be updated because frozen mode is set
do:
  directive: If the Gemfile's change is meant, run `BUNDLE_IGNORE_CONFIG=1 BUNDLE_FROZEN=false BUNDLE_DEPLOYMENT=false bundle lock`, install, and commit both files. Do not delete Gemfile.lock.
