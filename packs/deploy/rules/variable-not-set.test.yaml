examples:
  fires:
    - command: terraform plan -input=false
      exit: 1
      output: |
        Error: No value for required variable
          on main.tf line 1:
           1: variable "region" {}
        The root module input variable "region" is not set, and has no default value.
        Use a -var or -var-file command line argument to provide a value for this
        variable.
    - command: tofu plan -input=false
      exit: 1
      output: |
        Error: No value for required variable
          on main.tf line 1:
           1: variable "region" {}
        The root module input variable "region" is not set, and has no default value.
        Use a -var or -var-file command line argument to provide a value for this
        variable.
  silent:
    - command: terraform plan
      exit: 1
      output: |
        Error: No configuration files
        Plan requires configuration to be present. Planning without a configuration
        would mark everything for destruction, which is normally not what is desired.
        If you would like to destroy everything, run plan with the -destroy option.
        Otherwise, create a Terraform configuration file (.tf file) and try again.
scenario:
  needs: [terraform]
  setup: |
    export CHECKPOINT_DISABLE=1 TF_CLI_ARGS=-no-color
    printf 'variable "region" {}\noutput "region" { value = var.region }\n' > main.tf
    echo 'region = "north"' > staging.tfvars
  command: terraform plan -input=false > plan.txt
  fix: terraform plan -input=false -var-file=staging.tfvars > plan.txt
  check: |
    grep north plan.txt
