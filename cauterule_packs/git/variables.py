"""The environment variables that git and our git hooks go by."""

# Set for the hooks that our commits run, so that ours do not start learning again.
OWN_COMMIT_VARIABLE = "CAUTER_OWN_COMMIT"
# Set for the commands of `cauter run` and of a watched tool, so that our git hook looks at their commits.
RUN_VARIABLE = "CAUTER_RUN"
# What `git rev-parse --local-env-vars` prints, less the variables that carry the user's settings. A git hook inherits
# these, and they would turn a command meant for another repository or index on the one being committed.
REPOSITORY_VARIABLES = (
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_CONFIG",
    "GIT_DIR",
    "GIT_GRAFT_FILE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_INTERNAL_SUPER_PREFIX",
    "GIT_NO_REPLACE_OBJECTS",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_REPLACE_REF_BASE",
    "GIT_SHALLOW_FILE",
    "GIT_WORK_TREE",
)
