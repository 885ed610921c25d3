examples:
  fires:
    - command: terraform destroy -auto-approve
    - command: terraform -chdir=infra apply -destroy
    - command: tofu destroy
    - command: terraform state rm aws_db_instance.main
  silent:
    - command: terraform plan -destroy
    - command: terraform apply tfplan
