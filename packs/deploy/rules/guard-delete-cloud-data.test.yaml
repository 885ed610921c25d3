examples:
  fires:
    - command: aws s3 rm s3://shop/uploads --recursive
    - command: aws s3 sync dist s3://shop --delete
    - command: aws --profile staging rds delete-db-instance --db-instance-identifier shop
    - command: gcloud sql instances delete shop --quiet
    - command: az group delete --name shop --yes
  silent:
    - command: aws s3 rm s3://shop/uploads --recursive --dryrun
    - command: aws s3 sync dist s3://shop
    - command: aws rds describe-db-instances
