format: 2
id: tofu-apply-needs-approval
when:
  trigger: OpenTofu asks for approval, and there is nobody to answer
  command: tofu apply
  output: error asking for approval
do:
  directive: Save a plan with `tofu plan -out=FILE`, read it, and apply that file, which asks nothing. -auto-approve applies changes unseen.
