format: 2
id: helm-value-missing
when:
  trigger: a template reads a value whose parent key is not set
  command: helm
  output: nil pointer evaluating interface
do:
  directive: "Pass the values file for this environment with -f, as the project's deploy script does, or give the key a default in values.yaml. Do not wrap the line in a condition just to make it render: the release would lack that setting."
