format: 3
id: rg-pattern-starts-with-dash
tags: [restates-error]
when:
  trigger: ripgrep takes a pattern for an option
  command: rg
  output: 'rg: unrecognized flag --'
do:
  directive: 'If that is the text to look for, put -e before it: quotes do not help. If you meant grep''s --include or --exclude, write `-g ''*.ts''` or `-g ''!dist''`.'
