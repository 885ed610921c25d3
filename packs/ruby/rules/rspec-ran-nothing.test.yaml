examples:
  fires:
    - command: rspec -e 'adds.*total'
      exit: 0
      output: |
        Run options: include {:full_description=>/adds\.\*total/}
        All examples were filtered out
        Finished in 0.00025 seconds (files took 0.48962 seconds to load)
        0 examples, 0 failures
  silent:
    - command: rspec -e total
      exit: 0
      output: |
        Run options: include {:full_description=>/total/}
        1 example, 0 failures
scenario:
  needs: [ruby, rspec]
  setup: |
    mkdir spec
    echo 'RSpec.describe("Cart") { it("adds up the total") { File.write("ran", "") } }' > spec/cart_spec.rb
  command: rspec -e 'adds.*total'
  fix: rspec -E 'adds.*total'
  check: test -f ran
