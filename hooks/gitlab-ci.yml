# Copy into .gitlab-ci.yml.
agent-rules:
  image: python:3.12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      changes: [".cauterule/**/*"]
  variables:
    GIT_DEPTH: "0"
  before_script:
    # Set this CI/CD variable to what pip should install, such as git+URL@TAG.
    - python -m pip install "${CAUTER_SOURCE:?set this CI/CD variable}"
    # Scenarios need a runner that allows user namespaces. On any other they are inconclusive, and fail nothing.
    - apt-get update -qq && apt-get install -y -qq bubblewrap
  script:
    - cauter diff "$CI_MERGE_REQUEST_DIFF_BASE_SHA" HEAD --markdown > rule-review.md || touch rule-review.failed
    - cauter validate
    - cauter replay --fail-on fail --junit rule-verdicts.xml
    - test ! -e rule-review.failed
  artifacts:
    when: always
    expose_as: Rule review
    paths: [rule-review.md]
    reports:
      junit: rule-verdicts.xml
