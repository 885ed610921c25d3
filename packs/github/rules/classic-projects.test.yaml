examples:
  fires:
    - command: gh pr edit 7 --title Cart
      exit: 1
      output: 'GraphQL: Projects (classic) is being deprecated in favor of the new Projects experience. (repository.pullRequest.projectCards)'
  silent:
    - command: gh pr edit 7 --subject Cart
      exit: 1
      output: |
        unknown flag: --subject
        Usage:  gh pr edit [<number> | <url> | <branch>] [flags]
        Flags:
              --add-assignee login      Add assigned users by their login. Use "@me" to assign yourself, or "@copilot" to assign Copilot.
scenario:
  needs: [gh, git, python3]
  from: github
  setup: |
    serve_github <<'END'
    {
        "PATCH /repos/acme/shop/pulls/7": {},
        "PullRequestByNumber": {'errors': [{'message': 'Projects (classic) is being deprecated in favor of the new Projects experience.', 'path': ['repository', 'pullRequest', 'projectCards']}]},
        "__type": {'data': {}},
    }
    END
  command: gh pr edit 7 --title Cart
  fix: gh api -X PATCH repos/acme/shop/pulls/7 -f title=Cart
  check: |
    grep "^PATCH.*Cart" requests
