format: 3
id: backslash-in-f-string
tags: [restates-error]
when:
  trigger: an f-string has a backslash between its braces
  output:
    - f-string expression part cannot include a backslash
do:
  directive: Before Python 3.12 that includes \" in a one-liner. Use the other kind of quote there, or a variable; in `python3 - <<'EOF'` nothing needs escaping.
unproven: Python 3.12 words it differently, so a scenario would depend on the version.
