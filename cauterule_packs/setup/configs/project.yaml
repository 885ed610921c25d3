format: 3  # the version of this file's layout
# Every setting is optional. To use one, remove the # before it.

# Suggest no rules in the background. Or say where they go: branch (the default), commit or pr.
# learn: "off"

# Never correct an agent's command.
# rewrite: false

# Keep no copies of uncommitted work, and so have no `cauter undo`.
# checkpoints: {enabled: false}

# Turn these rules off. `cauter list` has the names.
# disable: [git/push-no-upstream]

# Where the rules of these packs would ask you, have them refuse.
# deny: [git]

# Also write the rules into AGENTS.md, for agents that have no hooks.
# exports: [agents]
