format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: a Markdown file is about to be created in the root
  file: "/*.md"  # for "only in docs/": ["*.md", "!docs/"]
  new: true
do:
  # What the agent is told.
  directive: Do not add notes or summaries to the root. Documentation goes under docs/.
  guard: deny  # `deny` stops the agent, `ask` lets you decide, `warn` only tells it
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - {edit: SUMMARY.md}
  silent:  # cases in which it must not
    - {edit: docs/summary.md}
    - {edit: README.md, before: Old, after: New}
