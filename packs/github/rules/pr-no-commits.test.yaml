examples:
  fires:
    - command: gh pr create --head cart --title Cart --body Cart
      exit: 1
      output: |
        pull request create failed: GraphQL: No commits between main and cart (createPullRequest)
  silent:
    - command: gh pr create --title Cart --body Cart
      exit: 1
      output: |
        aborted: you must first push the current branch to a remote, or use the --head flag
scenario:
  needs: [gh, git, python3]
  setup: |
    # A stand-in for GitHub on a socket. It gives the first reply whose key is in the request, and else 404.
    python3 - > requests 2>&1 <<'END'
    import http.server, json, os, signal, socketserver
    REPLIES = {
        '"headRefName":"cart"': {'errors': [{'message': 'No commits between main and cart', 'path': ['createPullRequest']}]},
        "createPullRequest": {'data': {'createPullRequest': {'pullRequest': {'id': 'PR', 'url': 'http://github.localhost/acme/shop/pull/7'}}}},
        "PullRequestForBranch": {'data': {'repository': {'pullRequests': {'nodes': []}}}},
        "RepositoryInfo": {'data': {'repository': {'id': 'R', 'name': 'shop', 'owner': {'login': 'acme'}, 'defaultBranchRef': {'name': 'main'}, 'viewerPermission': 'WRITE'}}},
        "RepositoryNetwork": {'data': {'repo_000': {'id': 'R', 'name': 'shop', 'owner': {'login': 'acme'}, 'defaultBranchRef': {'name': 'main'}, 'viewerPermission': 'WRITE'}}},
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
    git init -q --bare origin.git && git init -q -b main work && cd work
    git remote add origin http://github.localhost/acme/shop.git && git config remote.origin.pushurl ../origin.git
    git commit -q --allow-empty -m start && git push -qu origin main
    git switch -qc feature && git commit -q --allow-empty -m "Add a cart"
    git push -qu origin feature
    git push -q origin main:cart
  command: gh pr create --head cart --title Cart --body Cart
  fix: gh pr create --head feature --title Cart --body Cart
  check: |
    grep '"headRefName":"feature"' ../requests
