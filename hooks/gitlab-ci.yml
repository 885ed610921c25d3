# Copy into .gitlab-ci.yml, and fill in CAUTER_SOURCE.
.agent-rules:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      changes: [".cauterule/**/*"]
  variables:
    # What pip should install, such as git+URL@TAG. It stands here since a fork's pipeline gets none of your variables.
    CAUTER_SOURCE: ""
    GIT_DEPTH: "0"

# The team's policies, on what the merge request adds and on its commits' messages, whoever wrote them.
agent-policies:
  extends: .agent-rules
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  image: python:3.12
  before_script:
    - python -m pip install "${CAUTER_SOURCE:?fill it in under .agent-rules}"
  script:
    - cauter check "$CI_MERGE_REQUEST_DIFF_BASE_SHA..${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-HEAD}" --gitlab > policies.json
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
    - cauter diff "$CI_MERGE_REQUEST_DIFF_BASE_SHA" HEAD --markdown --require-sandbox > rule-review.md || touch rule-review.failed
    - cauter validate
    - cauter replay --fail-on fail --junit rule-verdicts.xml
    - test ! -e rule-review.failed
  artifacts:
    when: always
    expose_as: Rule review
    paths: [rule-review.md]
    reports:
      junit: rule-verdicts.xml

# A job with no runner would hold up every merge request, so these two wait for a variable to be set. Their tags are
# those of GitLab.com's hosted runners.

# The changed rules' scenarios again, with BSD tools.
agent-rules-macos:
  extends: .agent-rules
  rules:
    - if: $CAUTER_ON_MACOS && $CI_PIPELINE_SOURCE == "merge_request_event"
      changes: [".cauterule/**/*"]
  tags: [saas-macos-medium-m1]
  image: macos-15-xcode-16
  before_script:
    - brew install python@3.12 node
    - npm install --global @anthropic-ai/sandbox-runtime
    - python3.12 -m venv "$TMPDIR/cauter" && . "$TMPDIR/cauter/bin/activate"
    - python -m pip install "${CAUTER_SOURCE:?fill it in under .agent-rules}"
  script:
    - cauter diff "$CI_MERGE_REQUEST_DIFF_BASE_SHA" HEAD --require-sandbox

# That a checkout there has whole packs and readable rules. Windows has no sandbox, so no scenario runs.
agent-rules-windows:
  extends: .agent-rules
  rules:
    - if: $CAUTER_ON_WINDOWS && $CI_PIPELINE_SOURCE == "merge_request_event"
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
