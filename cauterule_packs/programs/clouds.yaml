# Clouds, storage, backups and infrastructure as code.
terraform:
  also: [tofu, terragrunt]
  one_dash: true
  dry_run: [-help|-h]
  kind: {check: [fmt -check, validate], formatter: [fmt]}
  changes_tree: [fmt !-check]
  risks:
    destroys-data:
      - destroy
      - run-all|run destroy
      - "... apply -destroy"
      - state rm
      - state push -force
      - workspace delete
      - apply -replace -auto-approve
    skips-checks: [-lock=false, force-unlock]
  words: plan output show import select -upgrade -reconfigure -migrate-state -var-file -out -input -recursive
  tests:
    destroys-data: [terraform -chdir=infra destroy, tofu apply -destroy, terragrunt run-all destroy]
    none: [terraform plan -destroy, terraform destroy -help, terraform apply]
pulumi:
  takes_a_value: [-s --stack -C --cwd]
  dry_run: [--preview-only]
  risks: {destroys-data: [destroy|down, stack rm, state delete]}
  tests: {destroys-data: [pulumi -s prod destroy], none: [pulumi config rm a]}
cdk:
  also: [cdktf, sam, serverless, sls, sst, amplify, copilot]
  takes_a_value: [--profile --stage]
  risks: {destroys-data: [destroy|delete|remove, app|env|svc delete|remove]}
  tests: {destroys-data: [npx cdk destroy, sls remove], none: [cdk diff]}
aws:
  levels: 2
  service: true
  uploads: ["s3 cp|sync|mv ~(?!s3:).* s3://*"]
  takes_a_value: [--profile --region --endpoint-url --output]
  looks: ["* describe-*|list-*|ls|get-caller-identity"]
  risks:
    recursive-delete: [s3 rm|rb --recursive|--force, s3 sync --delete]
    destroys-data: ["* delete|delete-*|batch-delete-*|terminate-*|purge-*|schedule-key-deletion|deregister-image|close-account|release-address"]
  spares:
    - ... help $
    - sqs delete-message*
    - configure
    - "* delete-tags|remove-tags*"
    - --endpoint-url=~\w+://(localhost|127\.0\.0\.1|localstack)(:\d+)?/?
  credentials: ['\.aws/credentials']
  words: sso login sts ecr get-login-password --query --no-cli-pager
  tests:
    destroys-data: [aws --region a dynamodb delete-table --table-name t, "aws s3 rm s3://b/key", aws kms schedule-key-deletion]
    recursive-delete: ["aws s3 sync . s3://b --delete"]
    none: [aws ec2 terminate-instances help, "aws --endpoint-url=http://127.0.0.1:4566 s3 rb s3://b --force", aws sqs delete-message-batch]
gcloud:
  levels: 2
  service: true
  uploads: ["storage cp|rsync|mv ~(?!gs:).* gs://*"]
  takes_a_value: [--project --account --configuration]
  risks:
    recursive-delete: [storage rm -r|--recursive, storage rsync --delete-unmatched-destination-objects]
    destroys-data: [... delete, ... backups restore, ... versions destroy]
  spares: [components|config|help, ... help $, "... remove-iam-policy-binding|remove-labels|remove-tags", compute instances reset]
  words: auth login application-default
  tests:
    destroys-data: [gcloud sql instances delete a, gcloud beta sql backups restore 3]
    none: [gcloud components remove alpha, gcloud config configurations delete old]
gsutil:
  also: [bq]
  service: true
  uploads: ["cp|rsync|mv ~(?!gs:).* gs://*"]
  risks: {recursive-delete: [rm|rb -r|-R|--recursive|--force, rsync -d !-n], destroys-data: [load|query --replace]}
  tests: {recursive-delete: ["gsutil -m rm -r gs://b"], destroys-data: [bq rm -t a.b, bq load --replace a.b c.csv, bq query 'truncate table a.b']}
az:
  levels: 2
  service: true
  risks: {destroys-data: [... delete|delete-batch|purge]}
  spares: [extension|config|account|bicep|cache]
  words: login
  tests: {destroys-data: [az group delete -n a], none: [az extension remove -n a, az account clear]}
azcopy:
  service: true
  risks: {destroys-data: [sync --delete-destination=true|prompt]}
  spares: [jobs]
  tests: {destroys-data: ["azcopy sync a https://b.example/c --delete-destination true"], none: [azcopy sync a b]}
rclone:
  uploads: ['copy*|move*|sync * ~[\w.@-]+:.*']
  dry_run: [-n]
  risks: {recursive-delete: [purge|delete|sync], destroys-data: [deletefile|cleanup]}
  tests: {recursive-delete: ["rclone purge b:a"], destroys-data: ["rclone deletefile b:a"], none: [rclone config delete b]}
dvc:
  also: [mlflow]
  risks: {destroys-data: [gc, destroy]}
  tests: {destroys-data: [dvc gc -w --cloud, mlflow gc], none: [dvc gc -w --dry-run]}
s3cmd:
  also: [s5cmd, mc, b2, restic, borg, kopia]
  service: true
  risks: {destroys-data: [mirror --remove]}
  spares: [alias|config]
  tests: {destroys-data: [restic forget --prune, mc mirror --remove a b/c], none: [mc alias remove b]}
heroku:
  also: [fly, flyctl, vercel, wrangler, firebase, doctl, netlify, railway]
  service: true
  risks: {destroys-data: ['... ~([\w-]+:)*(destroy|delete|reset|remove) !config|auth|plugins|alias|logs', "pg:backups:restore|pg:copy"]}
  spares: ["config|auth|plugins*|alias|logs", d1|kv|r2 --local]
  tests: {destroys-data: ["heroku pg:reset", fly apps destroy a, vercel rm a], none: [fly logs, doctl auth remove]}
hcloud:
  also: [linode-cli, oci, openstack, scw, ibmcloud, consul, modal, stripe]
  service: true
  spares: [context|config]
  tests: {destroys-data: [hcloud server delete a], none: [hcloud context delete a]}
vault:
  service: true
  risks: {destroys-data: [secrets|auth disable]}
  tests: {destroys-data: [vault secrets disable kv/, vault kv destroy a], none: [vault audit list]}
