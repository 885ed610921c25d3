format: 3
# Rules of your personal packs to leave out.
# disable: [git/push-no-upstream]

# Where the rules of these packs would ask you, have them refuse.
# deny: [git]

# Look for no new rules in repositories that have no .cauterule folder.
# learn: "off"
