format: 2
id: variable-not-set
tags: [restates-error]
when:
  trigger: a required input variable has no value
  command: [terraform, tofu]
  output: No value for required variable
do:
  directive: Pass the environment's file with -var-file, or set TF_VAR_name. A made-up value can replace real resources.
