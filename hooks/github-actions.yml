# Copy to .github/workflows/agent-rules.yml, and fill in CAUTER_SOURCE.
name: Agent rules

on:
  pull_request:

permissions:
  contents: read

env:
  # What pip should install, such as git+URL@TAG. It stands here since a fork's pull request gets no repository variables.
  CAUTER_SOURCE: ""
  # Your organisation's baseline, as URL//baseline.yaml, if it has one. A private one needs a token that git can read it with.
  CAUTER_BASELINE: ""

defaults:
  run:
    shell: bash

jobs:
  # The team's policies, on what the pull request adds and on its commits' messages, whoever wrote them.
  policies:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    outputs:
      rules-changed: ${{ steps.rules.outputs.changed }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: See whether the rules or the agents' hooks have changed
        id: rules
        run: git diff --quiet HEAD^1 HEAD -- .cauterule .claude .codex .cursor .gemini .github/hooks .opencode .pi .qwen || echo changed=true >> "$GITHUB_OUTPUT"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install cauter
        run: python -m pip install "${CAUTER_SOURCE:?fill it in at the top of this workflow}"
      - name: Validate against the baseline
        if: env.CAUTER_BASELINE
        run: cauter validate --baseline "$CAUTER_BASELINE" --github
      - name: Check
        if: ${{ !cancelled() }}
        run: cauter check HEAD^1..HEAD^2 --github

  rules:
    needs: policies
    if: ${{ !cancelled() && needs.policies.outputs.rules-changed }}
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
          python -m pip install "${CAUTER_SOURCE:?fill it in at the top of this workflow}"
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap
          # Ubuntu 24.04 keeps user namespaces from programs that have no AppArmor profile.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Validate
        run: cauter validate --github
      - name: Review the change
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: cauter diff HEAD^1 HEAD --markdown --require-sandbox >> "$GITHUB_STEP_SUMMARY"

  # The changed rules' scenarios again, with BSD tools. Delete this job if nobody works on macOS.
  macos:
    needs: policies
    if: ${{ !cancelled() && needs.policies.outputs.rules-changed }}
    runs-on: macos-15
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
        run: |
          python -m pip install "${CAUTER_SOURCE:?fill it in at the top of this workflow}"
          npm install --global @anthropic-ai/sandbox-runtime@0.0.84
      - name: Review the change
        run: cauter diff HEAD^1 HEAD --markdown --require-sandbox >> "$GITHUB_STEP_SUMMARY"

  # That a checkout there has whole packs and readable rules. Windows has no sandbox, so no scenario runs.
  windows:
    needs: policies
    if: ${{ !cancelled() && needs.policies.outputs.rules-changed }}
    runs-on: windows-2025
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install cauter
        run: python -m pip install "${CAUTER_SOURCE:?fill it in at the top of this workflow}"
      - name: Validate
        run: cauter validate
