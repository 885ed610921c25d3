examples:
  fires:
    - command: gh api repos/acme/shop/pulls -F per_page=5
      exit: 1
      output: 'gh: Validation Failed (HTTP 422)'
    - command: gh api repos/acme/shop/commits -F per_page=1 > answer
      exit: 1
      output: 'gh: Not Found (HTTP 404)'
  silent:
    - command: gh api repos/acme/shop/nothing
      exit: 1
      output: '{"message": "Not Found"}gh: Not Found (HTTP 404)'
scenario:
  - name: a query
    needs: [gh, git, python3]
    setup: &setup |
      # A stand-in for GitHub on a socket. It gives the first reply whose key is in the request, and else 404.
      python3 - > requests 2>&1 <<'END'
      import http.server, json, os, signal, socketserver
      REPLIES = {
          "GET /repos/acme/shop/commits?per_page=1": [{'sha': 'abc'}],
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
    command: gh api repos/acme/shop/commits -F per_page=1 > answer
    check: |
      grep abc answer
  - name: a POST was meant
    needs: [gh, git, python3]
    setup: *setup
    command: gh api repos/acme/shop/issues/9/comments -f body=Thanks
    expect: silent
  - name: the method is given
    needs: [gh, git, python3]
    setup: *setup
    command: gh api -X GET repos/acme/nothing/commits -F per_page=1
    expect: silent
