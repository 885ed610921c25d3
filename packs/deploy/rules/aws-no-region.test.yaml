examples:
  fires:
    - command: aws lambda list-functions
      exit: 255
      output: You must specify a region. You can also configure your region by running "aws configure".
  silent:
    - command: aws lambda list-functions --region eu-west-1
      exit: 255
      output: Unable to locate credentials. You can configure credentials by running "aws configure".
scenario:
  needs: [aws]
  setup: |
    export AWS_EC2_METADATA_DISABLED=true
    mkdir ~/.aws
    printf '[staging]\naws_access_key_id = dummy\naws_secret_access_key = dummy\n' > ~/.aws/credentials
  command: aws rds generate-db-auth-token --profile staging --hostname localhost --port 5432 --username shop > signed
  fix: aws rds generate-db-auth-token --profile staging --hostname localhost --port 5432 --username shop --region eu-west-1 > signed
  check: |
    grep eu-west-1 signed
