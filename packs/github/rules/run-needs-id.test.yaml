examples:
  fires:
    - command: gh run watch --exit-status
      exit: 1
      output: |
        run ID required when not running interactively
        Usage:  gh run watch <run-id> [flags]
        Flags:
              --compact        Show only relevant/failed steps
  silent:
    - command: gh run view 41 --attempt first
      exit: 1
      output: |
        invalid argument "first" for "-a, --attempt" flag: strconv.ParseUint: parsing "first": invalid syntax
        Usage:  gh run view [<run-id>] [flags]
        Flags:
          -a, --attempt uint      The attempt number of the workflow run
scenario:
  needs: [gh, git, python3]
  from: github
  setup: |
    serve_github <<'END'
    {
        "actions/runs?": {'workflow_runs': [{'id': 41, 'workflow_id': 1}]},
        "actions/runs/41/jobs": {'jobs': []},
        "actions/runs/41": {'id': 41, 'workflow_id': 1, 'status': 'completed', 'conclusion': 'success'},
        "actions/workflows": {'id': 1, 'name': 'CI', 'workflows': [{'id': 1, 'name': 'CI'}]},
    }
    END
    git init -q && git commit -q --allow-empty -m start
  command: gh run watch --exit-status
  fix: gh run watch --exit-status "$(gh run list --commit "$(git rev-parse HEAD)" --json databaseId --jq ".[0].databaseId")"
  check: |
    grep "head_sha=$(git rev-parse HEAD)" requests
    grep runs/41 requests
