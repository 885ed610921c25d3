examples:
  fires:
    - command: terraform init
      exit: 1
      output: |
        Initializing provider plugins found in the configuration...
        - terraform.io/builtin/terraform is built in to Terraform
        Initializing the backend...
        Error: Backend configuration changed
        A change in the backend configuration has been detected, which may require
        migrating existing state.
        If you wish to attempt automatic migration of the state, use "terraform init
    - command: tofu init
      exit: 1
      output: |
        Initializing the backend...
        Error: Backend configuration changed
        A change in the backend configuration has been detected, which may require
        migrating existing state.
        If you wish to attempt automatic migration of the state, use "tofu init
        -migrate-state".
        If you wish to store the current configuration with no changes to the state,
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
    printf 'terraform {\n  backend "local" {}\n}\n' > main.tf
    terraform init -backend-config=path=staging.tfstate
  command: terraform init -input=false -backend-config=path=test.tfstate
  fix: terraform init -input=false -reconfigure -backend-config=path=test.tfstate
  check: |
    grep test.tfstate .terraform/terraform.tfstate
