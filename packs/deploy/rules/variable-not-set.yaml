format: 2
id: variable-not-set
tags: [restates-error]
when:
  trigger: a required input variable has no value
  command: [terraform, tofu]
  output: No value for required variable
do:
  directive: "Pass the environment's own file with -var-file (only terraform.tfvars and *.auto.tfvars load by themselves), or set TF_VAR_name. Do not add a default or make a value up: a different value can replace real resources."
