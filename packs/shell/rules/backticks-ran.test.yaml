examples:
  fires:
    - command: git commit -qm "Rename `total_price`"
      exit: 0
      output: |
        bash: line 1: total_price: command not found
    - command: gh issue comment 7 --body "Set `max_items` to 3"
      exit: 0
      output: |
        zsh:1: command not found: max_items
        https://github.com/acme/shop/issues/7#issuecomment-1
  silent:
    - command: rg '`total`' src
      exit: 127
      output: |
        bash: line 1: rg: command not found
scenario:
  needs: [git]
  setup: |
    git init -q && touch a && git add a
  command: git commit -q --allow-empty -m "Rename `total_price`"
  fix: git commit -q --allow-empty --amend -m 'Rename `total_price`'
  check: |
    git log -1 --format=%s | grep total_price
