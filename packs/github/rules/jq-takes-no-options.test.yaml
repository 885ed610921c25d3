examples:
  fires:
    - command: gh api repos/acme/shop/pulls/7 --jq -r .title
      exit: 1
      output: accepts 1 arg(s), received 2
    - command: gh pr list --json title --jq -r .title
      exit: 1
      output: unknown argument ".title"; please quote all values that have spaces
  silent:
    - command: gh pr view 7 8 --json title --jq .title
      exit: 1
      output: accepts at most 1 arg(s), received 2
scenario:
  needs: [gh, git, python3]
  from: github
  setup: |
    serve_github <<'END'
    {"GET /repos/acme/shop/pulls/7": {'title': 'Cart'}}
    END
  command: gh api repos/acme/shop/pulls/7 --jq --arg key title '.[$key]' > answer
  fix: KEY=title gh api repos/acme/shop/pulls/7 --jq '.[env.KEY]' > answer
  check: grep -x Cart answer
