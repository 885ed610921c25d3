format: 2
id: downloader-not-found
tags: [restates-error]
when:
  trigger: there is no curl or wget
  command:
    - curl
    - wget
  output:
    - 'curl: command not found'
    - 'curl: not found'
    - 'command not found: curl'
    - 'wget: command not found'
    - 'wget: not found'
    - 'command not found: wget'
do:
  directive: Try the other one (`curl -fsSLO`, `wget -qO-`), or Python's urllib.request. If you install it, add ca-certificates.
