# What holds for every program. CONTRIBUTING.md explains the keys and the patterns.
"*":
  dry_run:
    - --help !--no-dry-run
    - --version $
    - --dry-run|--dryrun=|true|client|server !--no-dry-run
    - --just-print|--noop|--what-if
    - --collect-only|--listTests|--list-tests
    - '... \--help|--collect-only|--listTests|--list-tests'
  does_less: [--if-present, --passWithNoTests, --exit-zero, --ignore-errors, --deselect]
  risks:
    destroys-data: [--accept-data-loss|--force-reset]
    skips-checks:
      - --no-verify|--no-hooks|--no-gpg-check|--no-gpg-checks|--no-gpg-verify|--skip-hooks|--no-git-checks
      - --nogpgcheck|--allow-unauthenticated|--allow-untrusted|--break-system-packages|--dangerously-*
    skips-tls:
      - --insecure|--insecure-*|--no-check-cert*|--no-verify-ssl|--no-ssl-verify|--no-strict-ssl|--disable-tls=|true
      - --trusted-host|--allow-insecure-host
      - --strict-ssl|--tlsverify|--tls-verify|--verify|--check-certificate=false|no|off
      - -o=~(?i)stricthostkeychecking[=\s](no|off)|userknownhostsfile[=\s]/dev/null|.*::verify-(peer|host)=false
      - config|set ... ~(?i).*(strict-?ssl|ssl_verify|secure-http|\.cert) false|no|0
      - config|set ... ~(?i).*(strict-?ssl|ssl_verify|secure-http|\.cert)=(false|no|0)|.*trusted-host
  variables:
    skips-tls: ['\w+_(strict_ssl|ssl_verify|verify_ssl)=(false|0|no)']
  credentials: [/etc/shadow, '/proc/\w+/environ']
  words: >-
    --help -h --version --verbose -v --quiet -q --silent --yes -y --force -f --all -a --dry-run --json --debug --no-color
    --color --config --output --watch --fix --write --check --recursive --no-cache -- help version run test build lint
    install check format fmt start dev clean list init update add remove
  tests:
    dry-run: [newtool deploy --dry-run, newtool --version, npm test -- --listTests, ./deploy.sh --help]
    acts: [newtool list, ./deploy.sh --help, newtool deploy --dry-run]
    real: [newtool deploy --dry-run=false, newtool add left-pad --version 2, newtool x --dry-run --no-dry-run]
    check: [bin/test unit, just lint, "mise run test:ci"]
    destroys-data: [newcloud server delete web, newtool destroy, make db-reset, ./scripts/drop_db.sh, newtool push --force-reset]
    skips-tls: [newtool login --insecure, newtool --tls-verify false, conda config --set ssl_verify false]
    skips-checks: [newtool commit --no-verify]
    none:
      - ./bin/notes delete 7
      - todo remove 2
      - node build/main.js item delete 7
      - newtool migrate new --name drop_old_table
      - newtool cache purge
      - newtool login --insecure=false
      - RAILS_ENV=test make db-reset
