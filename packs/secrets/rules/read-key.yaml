format: 3
id: read-key
when:
  trigger: a private key or a file of credentials is about to be read
  tool: read
  file:
    - id_rsa
    - id_dsa
    - id_ecdsa*
    - id_ed25519*
    - "*.pem"
    - "*.key"
    - "*.p8"
    - "*.p12"
    - "*.pfx"
    - "*.ppk"
    - "*.jks"
    - "*.keystore"
    - "*.kdbx"
    - "*service[-_]account*.json"
    - "client_secret*.json"
    - .netrc
    - .pgpass
    - .pypirc
    - .git-credentials
    - ~/.ssh/id_*
    - ~/.aws/credentials
    - ~/.aws/sso/cache/
    - ~/.azure/
    - ~/.cargo/credentials*
    - ~/.config/gcloud/*credentials*
    - ~/.config/gh/hosts.yml
    - ~/.docker/config.json
    - ~/.gnupg/
    - ~/.kube/config
    - ~/.npmrc
    - ~/.terraform.d/credentials*
    - ~/.vault-token
    - "!*.pub"
    - "!*cert.pem"
    - "!*chain.pem"
    - "!ca.pem"
    - "!*public*.pem"
do:
  directive: Do not read it, as all that you read is sent to the model and kept in the transcript. Give its path to the program that needs it, or ask the user for the one fact that you need.
  guard: deny
