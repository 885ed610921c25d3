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
  setup: |
    # A stand-in for GitHub on a socket. It gives the first reply whose key is in the request, and else 404.
    python3 - > requests 2>&1 <<'END'
    import http.server, json, os, signal, socketserver
    REPLIES = {
        "actions/runs?": {'workflow_runs': [{'id': 41, 'workflow_id': 1}]},
        "actions/runs/41/jobs": {'jobs': []},
        "actions/runs/41": {'id': 41, 'workflow_id': 1, 'status': 'completed', 'conclusion': 'success'},
        "actions/workflows": {'id': 1, 'name': 'CI', 'workflows': [{'id': 1, 'name': 'CI'}]},
    }
    class GitHub(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            request = f"{self.requestline} {self.headers['Accept']} {self.rfile.read(int(self.headers['Content-Length'] or 0))}"
            print(request, flush=True)
            status, reply = next(((200, REPLIES[key]) for key in REPLIES if key in request), (404, {"message": "Not Found"}))
            self.wfile.write(f"HTTP/1.0 {status} -\r\nContent-Type: application/json\r\n\r\n{reply if type(reply) is str else json.dumps(reply)}".encode())
        do_POST = do_PATCH = do_GET
    server = socketserver.UnixStreamServer("github.sock", GitHub)
    if not os.fork():
        signal.alarm(120)
        server.serve_forever()
    END
    export GH_HOST=github.localhost GH_REPO=acme/shop GH_TOKEN=dummy GH_NO_UPDATE_NOTIFIER=1 GH_TELEMETRY=false
    gh config set http_unix_socket "$PWD/github.sock"
    git init -q && git commit -q --allow-empty -m start
  command: gh run watch --exit-status
  fix: gh run watch --exit-status "$(gh run list --commit "$(git rev-parse HEAD)" --json databaseId --jq ".[0].databaseId")"
  check: |
    grep "head_sha=$(git rev-parse HEAD)" requests
    grep runs/41 requests
