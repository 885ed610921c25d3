# For a repository of packs. A branch is reviewed; once it is merged, each new version is signed and published, and the
# repositories in repositories.txt get a merge request.
# Copy to .gitlab-ci.yml, and fill in CAUTER_SOURCE. Add two protected variables: CAUTER_SIGNING_KEY, of the type File,
# with a private SSH key and a final newline; and GITLAB_TOKEN, masked, with the `api` scope here and in those repositories.
.packs:
  image: python:3.12
  variables:
    # What pip should install, such as git+URL@TAG.
    CAUTER_SOURCE: ""
    GIT_DEPTH: "0"
  before_script:
    - python -m pip install "${CAUTER_SOURCE:?fill it in under .packs}"
    # Scenarios need a runner that allows user namespaces. On any other the job fails, and says why.
    - apt-get update -qq && apt-get install -y -qq bubblewrap

review:
  extends: .packs
  rules:
    - if: $CI_COMMIT_BRANCH && $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH
  script:
    - git fetch -q --tags origin "$CI_DEFAULT_BRANCH"
    - cauter diff FETCH_HEAD HEAD --markdown --require-sandbox > rule-review.md
    - for pack in packs/*/; do cauter pack publish "$pack" --dry-run || exit; done
  artifacts:
    when: always
    expose_as: Rule review
    paths: [rule-review.md]

# Add a pipeline schedule, and it also reaches the repositories that fall behind later.
release:
  extends: .packs
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  resource_group: release
  variables:
    GIT_STRATEGY: clone
  script:
    - git config --global user.name cauter && git config --global user.email "noreply@$CI_SERVER_HOST"
    # The job's own token cannot push.
    - git config --global "credential.$CI_SERVER_URL.helper" '!f() { echo username=oauth2; echo "password=$GITLAB_TOKEN"; }; f'
    - git remote set-url origin "$CI_PROJECT_URL.git" && git fetch -q --tags origin
    - chmod 600 "$CAUTER_SIGNING_KEY" && git config gpg.format ssh && git config user.signingKey "$CAUTER_SIGNING_KEY"
    - for pack in packs/*/; do cauter pack publish "$pack" --sign --push --require-sandbox || exit; done
    - test ! -e repositories.txt || GITLAB_HOST=$CI_SERVER_URL cauter fleet update repositories.txt --baseline baseline.yaml --pr
