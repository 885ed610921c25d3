examples:
  fires:
    - command: gh pr merge 7
      exit: 1
      output: |
        --merge, --rebase, or --squash required when not running interactively
        Usage:  gh pr merge [<number> | <url> | <branch>] [flags]
        Flags:
              --admin                   Use administrator privileges to merge a pull request that does not meet requirements
  silent:
    - command: gh pr merge 7 --squash --rebase
      exit: 1
      output: |
        only one of --merge, --rebase, or --squash can be enabled
        Usage:  gh pr merge [<number> | <url> | <branch>] [flags]
        Flags:
              --admin                   Use administrator privileges to merge a pull request that does not meet requirements
scenario:
  needs: [gh, git, python3]
  setup: |
    # A stand-in for GitHub on a socket. It gives the first reply whose key is in the request, and else 404.
    python3 - > requests 2>&1 <<'END'
    import http.server, json, os, signal, socketserver
    REPLIES = {
        "enablePullRequestAutoMerge": {'data': {}},
        "mergePullRequest": {'data': {}},
        "PullRequestByNumber": {'data': {'repository': {'pullRequest': {'id': 'PR', 'number': 7, 'state': 'OPEN', 'mergeStateStatus': 'CLEAN', 'baseRefName': 'main', 'headRefName': 'feature'}}}},
        "RepositoryInfo": {'data': {'repository': {'squashMergeAllowed': True}}},
        "__type": {'data': {}},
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
  command: gh pr merge 7
  fix: gh repo view acme/shop --json squashMergeAllowed && gh pr merge 7 --squash
  check: |
    grep SQUASH requests
