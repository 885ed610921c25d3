needs-bundle-exec:
  run: bundle update --local
gems-not-installed:
  run: bundle update
test-helper-not-on-path:
  instead: ruby -Itest {args}
program-in-bundle:
  instead: bundle install --local
