# For a repository of packs. A pull request is reviewed; once it is merged, each new version is signed and published,
# and the repositories in repositories.txt get a pull request.
# Copy to .github/workflows/packs.yml, and fill in CAUTER_SOURCE. Make an environment `release` that only the default
# branch may use, with the secrets CAUTER_SIGNING_KEY (a private SSH key) and CAUTER_TOKEN (a token that may push
# branches and open pull requests in those repositories).
name: Packs

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "29 5 * * 1"

permissions:
  contents: read

env:
  # What pip should install, such as git+URL@TAG.
  CAUTER_SOURCE: ""

defaults:
  run:
    shell: bash

jobs:
  review:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install cauter and its sandbox
        run: |
          python -m pip install "${CAUTER_SOURCE:?fill it in at the top of this workflow}"
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Review the change
        run: cauter diff HEAD^1 HEAD --markdown --require-sandbox >> "$GITHUB_STEP_SUMMARY"
      - name: Check that each version is a large enough step
        run: for pack in packs/*/; do cauter pack publish "$pack" --dry-run; done

  release:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    environment: release
    concurrency: release
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install cauter and its sandbox
        run: |
          python -m pip install "${CAUTER_SOURCE:?fill it in at the top of this workflow}"
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Sign and publish
        env:
          KEY: ${{ secrets.CAUTER_SIGNING_KEY }}
        run: |
          git config --global user.name "github-actions[bot]"
          git config --global user.email "41898282+github-actions[bot]@users.noreply.github.com"
          trap 'rm -f "$RUNNER_TEMP/key"' EXIT
          (umask 077 && printf '%s\n' "$KEY" > "$RUNNER_TEMP/key") && unset KEY
          git config gpg.format ssh
          git config user.signingKey "$RUNNER_TEMP/key"
          for pack in packs/*/; do cauter pack publish "$pack" --sign --push --require-sandbox; done
      - name: Propose it to every repository
        if: hashFiles('repositories.txt')
        env:
          GH_TOKEN: ${{ secrets.CAUTER_TOKEN }}
        run: |
          git config --global "credential.$GITHUB_SERVER_URL.helper" '!gh auth git-credential'
          cauter fleet update repositories.txt --baseline baseline.yaml --pr
