examples:
  fires:
    - command: printf '--- report ---\n'
      exit: 2
      output: |
        bash: line 1: printf: --: invalid option
        printf: usage: printf [-v var] format [arguments]
    - command: sh -c "printf '--- report ---'"
      exit: 2
      output: 'sh: 1: printf: Illegal option --'
    - command: printf '- item\n' > list.md
      exit: 2
      output: |
        bash: line 1: printf: - : invalid option
        printf: usage: printf [-v var] format [arguments]
  silent:
    - command: printf '%d' many
      exit: 1
      output: |
        bash: line 1: printf: many: invalid number
        0
scenario:
  needs: [bash]
  command: printf '--- report ---\n' > title
  fix: printf -- '--- report ---\n' > title
  check: |
    test "$(cat title)" = "--- report ---"
