examples:
  fires:
    - command: terraform apply tfplan
      exit: 1
      output: |
        Error: Saved plan is stale
        The given plan file can no longer be applied because the state was changed by
        another operation after the plan was created.
    - command: tofu apply tfplan
      exit: 1
      output: |
        Error: Saved plan is stale
        The given plan file can no longer be applied because the state was changed by
        another operation after the plan was created.
  silent:
    - command: terraform apply nothing
      exit: 1
      output: |
        Error: Failed to load "nothing" as a plan file
        Error: stat nothing: no such file or directory
scenario:
  needs: [terraform]
  setup: |
    export CHECKPOINT_DISABLE=1 TF_CLI_ARGS=-no-color
    echo 'resource "terraform_data" "db" { input = "one" }' > main.tf
    terraform plan -out=tfplan
    terraform apply -auto-approve
    sed -i.bak s/one/two/ main.tf
  command: terraform apply tfplan
  fix: terraform plan -out=tfplan > plan.txt
  check: |
    grep '"one" -> "two"' plan.txt
    ! grep two terraform.tfstate
