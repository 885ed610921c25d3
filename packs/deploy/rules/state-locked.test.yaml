examples:
  fires:
    - command: terraform plan
      exit: 1
      output: |
        Error: Error acquiring the state lock
        Error message: resource temporarily unavailable
        Lock Info:
          ID:        f70880b6-cdfe-ca5a-cf95-fa8daa86ff0f
          Path:      terraform.tfstate
          Operation: OperationTypeApply
          Who:       cloudsdk@box
    - command: tofu plan
      exit: 1
      output: |
        Error: Error acquiring the state lock
        Error message: resource temporarily unavailable
        Lock Info:
          ID:        65f00790-a374-615d-d903-285d93f2f1b1
          Path:      terraform.tfstate
          Operation: OperationTypeApply
          Who:       cloudsdk@box
  silent:
    - command: terraform plan
      exit: 1
      output: |
        Error: No configuration files
        Plan requires configuration to be present. Planning without a configuration
        would mark everything for destruction, which is normally not what is desired.
        If you would like to destroy everything, run plan with the -destroy option.
        Otherwise, create a Terraform configuration file (.tf file) and try again.
