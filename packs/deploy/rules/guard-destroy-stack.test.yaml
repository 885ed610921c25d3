examples:
  fires:
    - command: pulumi destroy --yes
    - command: npx cdk destroy --all --force
    - command: kind delete cluster
  silent:
    - command: pulumi preview
    - command: npx cdk deploy
