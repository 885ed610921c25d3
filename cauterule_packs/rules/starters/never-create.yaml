format: 3
id: ID
when:
  trigger: a Markdown file is about to be created in the root
  file: "/*.md"  # for "only in docs/": ["*.md", "!docs/"]
  new: true
do:
  directive: Do not add notes or summaries to the root. Documentation goes under docs/.
  guard: deny  # or `ask`, or `warn`
examples:
  fires:  # cases in which the rule must act
    - {edit: SUMMARY.md}
  silent:  # cases in which it must not
    - {edit: docs/summary.md}
    - {edit: README.md, before: Old, after: New}
