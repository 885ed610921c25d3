# Copy into .gitlab-ci.yml, and fill in CAUTER_SOURCE. The first two jobs have no `rules`, so they join the pipelines
# that the project has: those of branches, or those that its `workflow` asks for. They start no pipeline of their own.
.agent-rules:
  variables:
    # What pip should install, such as git+URL@TAG. It stands here since a fork's pipeline gets none of your variables.
    CAUTER_SOURCE: ""
    # Your organisation's baseline, as URL//baseline.yaml, if it has one.
    CAUTER_BASELINE: ""
    GIT_DEPTH: "0"

# Where the change starts. A branch's pipeline compares with the default branch.
.agent-base: &agent-base |
  base=${CI_MERGE_REQUEST_DIFF_BASE_SHA:-$(git fetch -q origin "$CI_DEFAULT_BRANCH" && git merge-base FETCH_HEAD HEAD)}

# The team's policies, on what the merge request adds and on its commits' messages, whoever wrote them.
agent-policies:
  extends: .agent-rules
  image: python:3.12
  before_script:
    - python -m pip install "${CAUTER_SOURCE:?fill it in under .agent-rules}"
  script:
    - *agent-base
    - cauter check "$base..${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-HEAD}" --gitlab > policies.json
  artifacts:
    when: always
    reports:
      codequality: policies.json

agent-rules:
  extends: .agent-rules
  image: python:3.12
  before_script:
    - python -m pip install "${CAUTER_SOURCE:?fill it in under .agent-rules}"
    # Scenarios need a runner that allows user namespaces. On any other the job fails, and says why.
    - apt-get update -qq && apt-get install -y -qq bubblewrap
  script:
    - *agent-base
    - cauter diff "$base" HEAD --markdown --require-sandbox > rule-review.md || touch rule-review.failed
    - cauter validate ${CAUTER_BASELINE:+--baseline "$CAUTER_BASELINE"}
    - git diff --quiet "$base" HEAD -- .cauterule || cauter replay --fail-on fail --junit rule-verdicts.xml
    - test ! -e rule-review.failed
  artifacts:
    when: always
    expose_as: Rule review
    paths: [rule-review.md]
    reports:
      junit: rule-verdicts.xml

# A job with no runner would hold up every merge request, so these two wait for a variable: set it to `push` or to
# `merge_request_event`, whichever starts the project's pipelines. Their tags are those of GitLab.com's hosted runners.

# The changed rules' scenarios again, with BSD tools.
agent-rules-macos:
  extends: .agent-rules
  rules:
    - if: $CAUTER_ON_MACOS == $CI_PIPELINE_SOURCE
      changes: [".cauterule/**/*"]
  tags: [saas-macos-medium-m1]
  image: macos-15-xcode-16
  before_script:
    - brew install python@3.12 node
    - npm install --global @anthropic-ai/sandbox-runtime@0.0.84
    - python3.12 -m venv "$TMPDIR/cauter" && . "$TMPDIR/cauter/bin/activate"
    - python -m pip install "${CAUTER_SOURCE:?fill it in under .agent-rules}"
  script:
    - *agent-base
    - cauter diff "$base" HEAD --require-sandbox

# That a checkout there has whole packs and readable rules. Windows has no sandbox, so no scenario runs.
agent-rules-windows:
  extends: .agent-rules
  rules:
    - if: $CAUTER_ON_WINDOWS == $CI_PIPELINE_SOURCE
      changes: [".cauterule/**/*"]
  tags: [saas-windows-medium-amd64]
  before_script:
    - choco install -y --no-progress python312
    - C:\Python312\python.exe -m pip install "$env:CAUTER_SOURCE"
  script:
    - C:\Python312\python.exe -m cauterule_packs validate

# Learns from the evidence that the team's clones pool with `cauter sync`, and opens a merge request for each rule. It
# runs once there is a pipeline schedule, and a masked variable GITLAB_TOKEN: a project access token with the `api` scope.
agent-learning:
  extends: .agent-rules
  rules:
    - if: $GITLAB_TOKEN && $CI_PIPELINE_SOURCE == "schedule"
  image: python:3.12
  resource_group: agent-learning
  variables:
    GIT_STRATEGY: clone
  before_script:
    - python -m pip install "${CAUTER_SOURCE:?fill it in under .agent-rules}"
    # The job's own token cannot push.
    - git remote set-url origin "$CI_SERVER_PROTOCOL://oauth2:$GITLAB_TOKEN@$CI_SERVER_FQDN/$CI_PROJECT_PATH.git"
  script:
    - git config user.name cauter && git config user.email "noreply@$CI_SERVER_HOST"
    - cauter sync --fetch-only
    - cauter report --html agent-report.html
    - cauter learn --pr
  artifacts:
    when: always
    paths: [agent-report.html]

# Opens a merge request when a pack has a new release in range, on the same schedule and with the same token.
agent-pack-updates:
  extends: agent-learning
  resource_group: agent-pack-updates
  script:
    - git config user.name cauter && git config user.email "noreply@$CI_SERVER_HOST"
    - cauter pack update --pr
  artifacts: null
