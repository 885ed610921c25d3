examples:
  fires:
    - command: ruby test/cart_test.rb -n test_total
      exit: 1
      output: |
        <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require': cannot load such file -- test_helper (LoadError)
  silent:
    - command: ruby -e "require 'nothing'"
      exit: 1
      output: |
        <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require': cannot load such file -- nothing (LoadError)
scenario:
  - name: at the root
    needs: [ruby]
    setup: |
      mkdir lib test && touch lib/shop.rb
      echo 'require "shop"' > test/test_helper.rb
      echo 'require "test_helper"; File.write("ran", ARGV.join(" "))' > test/cart_test.rb
    command: ruby test/cart_test.rb -n test_total
    check: test "$(cat ran)" = '-n test_total'
  - name: above the gem
    needs: [ruby]
    setup: |
      mkdir -p core/test && touch core/test/test_helper.rb
      echo 'require "test_helper"' > core/test/cart_test.rb
    command: ruby core/test/cart_test.rb
    expect: no-fix
