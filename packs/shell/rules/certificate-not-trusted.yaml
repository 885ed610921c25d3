format: 2
id: certificate-not-trusted
tags: [restates-error]
when:
  trigger: a server's certificate cannot be verified
  output:
    - SSL certificate problem
    - CERTIFICATE_VERIFY_FAILED
do:
  directive: In a slim image, install ca-certificates. For a private or self-signed server, name its certificate (--cacert, SSL_CERT_FILE). Do not switch verification off, least of all in a config that stays.
