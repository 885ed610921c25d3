examples:
  fires:
    - command: curl -sS https://localhost:8443
      exit: 60
      output: |
        curl: (60) SSL certificate problem: self-signed certificate
        More details here: https://curl.se/docs/sslcerts.html
        curl failed to verify the legitimacy of the server and therefore could not
        establish a secure connection to it. To learn more about this situation and
        how to fix it, please visit the web page mentioned above.
    - command: python3 -c "import urllib.request as r; r.urlopen('https://localhost:8443')"
      exit: 1
      output: |
        ssl.SSLCertVerificationError: [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: self-signed certificate (_ssl.c:992)
        During handling of the above exception, another exception occurred:
  silent:
    - command: curl -sS https://localhost:9
      exit: 7
      output: "curl: (7) Failed to connect to localhost port 9 after 0 ms: Couldn't connect to server"
scenario:
  needs: [openssl, curl]
  setup: |
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout key.pem -out server.pem
    openssl s_server -quiet -www -accept 127.0.0.1:8473 -key key.pem -cert server.pem &> server.log &
    until (echo > /dev/tcp/127.0.0.1/8473) 2> /dev/null; do sleep 0.1; done
  command: curl -sS https://localhost:8473 > page
  fix: curl -sS --cacert server.pem https://localhost:8473 > page
  check: |
    grep -i html page
