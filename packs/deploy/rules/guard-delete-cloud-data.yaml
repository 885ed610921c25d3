format: 2
id: guard-delete-cloud-data
when:
  trigger: a cloud resource, or data in one, is about to be deleted
  command: [aws, gcloud, gsutil, az, bq]
  risk: [destroys-data, recursive-delete]
do:
  directive: Check the account and region in effect (`aws sts get-caller-identity`, `gcloud config list`, `az account show`), and list what would go; `aws s3` takes --dryrun. Take a snapshot or a copy first, and go on only if the user asked for exactly that.
  guard: ask
  policy: true
