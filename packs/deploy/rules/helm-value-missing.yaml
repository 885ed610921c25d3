format: 2
id: helm-value-missing
tags: [restates-error]
when:
  trigger: a template reads a value whose parent key is not set
  command: helm
  output: nil pointer evaluating interface
do:
  directive: Pass this environment's values file with -f, or give the key a default. A condition around the line only drops the setting.
