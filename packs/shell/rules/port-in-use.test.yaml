examples:
  fires:
    - command: python3 -m http.server -b localhost 8000
      exit: 1
      output: "    return super().server_bind()\n           ^^^^^^^^^^^^^^^^^^^^^\n  File \"/usr/lib/python3.11/http/server.py\", line 136, in server_bind\n    socketserver.TCPServer.server_bind(self)\n  File \"/usr/lib/python3.11/socketserver.py\", line 472, in server_bind\n    self.socket.bind(self.server_address)\nOSError: [Errno 98] Address already in use\n"
    - command: node -e "require('net').createServer().listen(8000, '127.0.0.1')"
      exit: 1
      output: "      throw er; // Unhandled 'error' event\n      ^\nError: listen EADDRINUSE: address already in use 127.0.0.1:8000\n    at Server.setupListenHandle [as _listen2] (node:net:1908:16)\n    at listenInCluster (node:net:1965:12)\n"
  silent:
    - command: python3 -m http.server -b localhost 80
      exit: 1
      output: "    return super().server_bind()\n           ^^^^^^^^^^^^^^^^^^^^^\n  File \"/usr/lib/python3.11/http/server.py\", line 136, in server_bind\n    socketserver.TCPServer.server_bind(self)\n  File \"/usr/lib/python3.11/socketserver.py\", line 472, in server_bind\n    self.socket.bind(self.server_address)\nPermissionError: [Errno 13] Permission denied\n"
scenario:
  needs: [python3, curl]
  setup: |
    echo up > health
    python3 -m http.server -b 127.0.0.1 8471 &> server.log & server=$!
    until (echo > /dev/tcp/127.0.0.1/8471) 2> /dev/null; do sleep 0.1; done
  command: python3 -m http.server -b 127.0.0.1 8471
  fix: |
    kill $server; wait $server
    python3 -m http.server -b 127.0.0.1 8471 &> new.log &
    curl -s --retry 10 --retry-connrefused 127.0.0.1:8471/health
  check: |
    grep health new.log
