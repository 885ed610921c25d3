# Copy to .github/workflows/agent-rules.yml.
name: Agent rules

on:
  pull_request:
    paths: [".cauterule/**"]

permissions:
  contents: read

env:
  # Set this repository variable to what pip should install, such as git+URL@TAG.
  CAUTER_SOURCE: ${{ vars.CAUTER_SOURCE }}

jobs:
  rules:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install cauter and its sandbox
        id: install
        run: |
          python -m pip install "${CAUTER_SOURCE:?set this repository variable}"
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap
          # Ubuntu 24.04 keeps user namespaces from programs that have no AppArmor profile.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Validate
        run: cauter validate --github
      - name: Review the change
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: cauter diff "$BASE" HEAD --markdown >> "$GITHUB_STEP_SUMMARY"
