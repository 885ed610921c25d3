# Opens a pull request when one of this repository's packs has a new release in range.
# Copy to .github/workflows/agent-pack-updates.yml, and fill in CAUTER_SOURCE. Under Settings, Actions, General, allow
# GitHub Actions to create pull requests. Those opened with github.token start no other workflow by themselves.
name: Agent pack updates

on:
  schedule:
    - cron: "43 5 * * 1"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

concurrency: agent-pack-updates

env:
  # What pip should install, such as git+URL@TAG.
  CAUTER_SOURCE: ""

jobs:
  update:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install cauter
        run: python -m pip install "${CAUTER_SOURCE:?fill it in at the top of this workflow}"
      - name: Update
        env:
          # github.token reads no other private repository. For packs in one, set this secret to a token that reads
          # them, and that may push branches and open pull requests here.
          GH_TOKEN: ${{ secrets.CAUTER_TOKEN || github.token }}
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git config "credential.$GITHUB_SERVER_URL.helper" '!gh auth git-credential'
          cauter pack update --pr
