id: terraform-not-initialised
when:
  trigger: Terraform has not installed the modules, providers or backend of this folder
  command: terraform
  output:
    - 'Error: Module not installed'
    - 'Error: Missing required provider'
    - 'Error: Inconsistent dependency lock file'
do:
  directive: Initialise the folder; add -backend=false if you only want to validate. Do not add -upgrade or delete the lock file, which moves every provider to a new version.
  run: terraform init -input=false
examples:
  fires:
    - command: terraform plan > plan.txt
      exit: 1
      output: |
        Error: Module not installed
          on main.tf line 1:
           1: module "db" { source = "./db" }
        This module is not yet installed. Run "terraform init" to install all modules
        required by this configuration.
    - command: terraform validate
      exit: 1
      output: 'Error: Missing required provider'
    - command: terraform plan
      exit: 1
      output: 'Error: Inconsistent dependency lock file'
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
  needs:
    - terraform
  setup: |
    export CHECKPOINT_DISABLE=1 TF_CLI_ARGS=-no-color
    mkdir db
    echo 'resource "terraform_data" "db" {}' > db/main.tf
    echo 'module "db" { source = "./db" }' > main.tf
  command: terraform plan > plan.txt
  check: |
    grep module.db.terraform_data.db plan.txt
