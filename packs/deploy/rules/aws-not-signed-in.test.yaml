examples:
  fires:
    - command: aws s3 ls
      exit: 255
      output: Unable to locate credentials. You can configure credentials by running "aws configure".
    - command: aws s3 ls --profile staging
      exit: 255
      output: The config profile (staging) could not be found
  silent:
    - command: aws s3 ls s3://data --no-sign-request
      exit: 255
      output: 'Could not connect to the endpoint URL: "http://localhost:9/data?list-type=2&prefix=&delimiter=%2F&encoding-type=url"'
scenario:
  needs: [aws]
  setup: |
    export AWS_EC2_METADATA_DISABLED=true
    mkdir ~/.aws
    printf '[staging]\naws_access_key_id = dummy\naws_secret_access_key = dummy\n' > ~/.aws/credentials
  command: aws s3 presign s3://shop/menu > signed
  fix: aws s3 presign s3://shop/menu --profile staging > signed
  check: |
    grep Signature signed
