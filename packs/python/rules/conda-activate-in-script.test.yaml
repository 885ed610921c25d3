examples:
  fires:
    - command: conda activate base
      exit: 1
      output: "CondaError: Run 'conda init' before 'conda activate'"
  silent:
    - command: conda run -n nothing python
      exit: 1
      output: 'EnvironmentLocationNotFound: Not a conda environment: /home/dev/.conda/envs/nothing'
