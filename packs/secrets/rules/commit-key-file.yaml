format: 3
id: commit-key-file
when:
  trigger: a file of keys or private settings is about to be committed
  at: commit
  if:
    added:
      - .env
      - .env.local
      - .env.*.local
      - .env.prod
      - .env.production
      - .dev.vars
      - id_rsa
      - id_ecdsa
      - id_ed25519
      - "*.p12"
      - "*.pfx"
      - "*.ppk"
      - "*.jks"
      - "*.kdbx"
      - "*.tfstate"
      - .netrc
      - .pgpass
      - .pypirc
      - .git-credentials
      - "!**/testdata/**"
      - "!**/fixtures/**"
do:
  directive: Unstage it with `git rm --cached`, and add it to .gitignore. Commit an example file with no real values in its place.
  guard: deny
