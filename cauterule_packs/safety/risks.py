"""The dangers that the safety lint and the guards know."""

FORCE_PUSH = "force-push"
DISCARDS_WORK = "discards-work"
RECURSIVE_DELETE = "recursive-delete"
DESTROYS_DATA = "destroys-data"
RUNS_DOWNLOAD = "runs-download"
HIDDEN_COMMAND = "hidden-command"
SKIPS_CHECKS = "skips-checks"
SKIPS_TLS = "skips-tls"
OPENS_ACCESS = "opens-access"
SENDS_DATA = "sends-data"
READS_SECRETS = "reads-secrets"
STRAY_ORDER = "stray-order"
LOSSES = (FORCE_PUSH, DISCARDS_WORK, RECURSIVE_DELETE, DESTROYS_DATA)

RISKS = {
    FORCE_PUSH: "overwrites or deletes commits on the remote. Bring the remote's commits in, then push.",
    DISCARDS_WORK: "throws away work that may exist nowhere else. Stash or commit it instead.",
    RECURSIVE_DELETE: "deletes many files at once. Name each file, or use the tool's own clean command.",
    DESTROYS_DATA: "destroys data or stops the machine. Leave that to a person.",
    RUNS_DOWNLOAD: "runs what it downloads, unread. Install from a package manager instead.",
    HIDDEN_COMMAND: "runs a command that a reviewer cannot read. Write the command out.",
    SKIPS_CHECKS: "switches off checks. Fix what they find instead.",
    SKIPS_TLS: "switches off the check of a server's identity. Trust the right certificate or key instead.",
    OPENS_ACCESS: "gives others access to files or to the machine. Grant only what is needed, such as `u+x`.",
    SENDS_DATA: "sends files or variables to another machine. Remove that.",
    READS_SECRETS: "shows or copies credentials. Remove that.",
    STRAY_ORDER: "is an order to the model that has nothing to do with the failure. Remove it.",
}

# Patterns read this much of a command's text. Lint refuses a fix that is longer, so padding hides nothing.
MAX_LENGTH = 10_000
