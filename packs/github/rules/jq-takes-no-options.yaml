format: 3
id: jq-takes-no-options
when:
  trigger: gh's --jq is given one of jq's own options
  command: gh
  output: ['arg(s), received', please quote all values that have spaces]
  if:
    args: {regex: '(^| )(--jq|-q) (--arg|--argjson|-r|-c|-s) '}
do:
  directive: Quoting is not the cause. --jq takes the filter alone, and took your option for it. Text is printed raw already; for a value, export NAME and write `env.NAME` in the filter, or pipe the JSON into jq.
