id: guard-destroy
when:
  trigger: all the infrastructure in a state is about to be destroyed
  command:
    - terraform destroy
    - terraform apply -destroy
    - tofu destroy
    - tofu apply -destroy
do:
  directive: Check `workspace show`, read `plan -destroy`, and go on only if the user asked for exactly that. To rebuild one resource, use `apply -replace=ADDRESS`.
  guard: warn
  policy: true
examples:
  fires:
    - command: terraform destroy -auto-approve
      exit: 0
      output: |
        already deleted outside of Terraform.
        Destroy complete! Resources: 0 destroyed.
    - command: tofu destroy -auto-approve
      exit: 0
      output: |
        already deleted outside of OpenTofu.
        Destroy complete! Resources: 0 destroyed.
  silent:
    - command: terraform plan -destroy
      exit: 0
      output: |
        Either you have not created any objects yet or the existing objects were
        already deleted outside of Terraform.
unproven: A guard acts before the command runs, so there is no failure to repair.
