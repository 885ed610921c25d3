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
  setup: |
    # A stand-in for GitHub on a socket. It gives the first reply whose key is in the request, and else 404.
    python3 - > requests 2>&1 <<'END'
    import http.server, json, os, signal, socketserver
    REPLIES = {
        "PATCH /repos/acme/shop/pulls/7": {},
        "PullRequestByNumber": {'errors': [{'message': 'Projects (classic) is being deprecated in favor of the new Projects experience.', 'path': ['repository', 'pullRequest', 'projectCards']}]},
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
  command: gh pr edit 7 --title Cart
  fix: gh api -X PATCH repos/acme/shop/pulls/7 -f title=Cart
  check: |
    grep "^PATCH.*Cart" requests
