format: 3
id: test-helper-not-on-path
tags: [obvious-fix]
when:
  trigger: a test file is run without its folder on the load path
  command: ruby
  output: cannot load such file -- test_helper
do:
  directive: Rake puts lib and test on the load path, and plain ruby does not. Pass `-Ilib -Itest`, or in Rails use `bin/rails test FILE`. Do not change the file's require.
  instead: ruby -Ilib -Itest {args}
  if: {file: ./test/test_helper.rb}
