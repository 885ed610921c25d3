id: dependency-conflict
when:
  trigger: pip cannot satisfy two requirements at once
  command:
    - pip install
    - python -m pip install
  output: ResolutionImpossible
do:
  directive: "Loosen the pin that you added, as named under \"The conflict is caused by\", or use the project's lock file. Do not use --no-deps or install them one by one: that succeeds and leaves a broken set, as `pip check` shows."
examples:
  fires:
    - command: pip install --find-links . greet==1.0 "greet>=2"
      exit: 1
      output: |
        The conflict is caused by:
            The user requested greet==1.0
            The user requested greet>=2
        To fix this you could try to:
        1. loosen the range of package versions you've specified
        2. remove package versions to allow pip attempt to solve the dependency conflict
        ERROR: ResolutionImpossible: for help visit https://pip.pypa.io/en/latest/topics/dependency-resolution/#dealing-with-dependency-conflicts
  silent:
    - command: pip install nothing
      exit: 1
      output: |
        Defaulting to user installation because normal site-packages is not writeable
        ERROR: Could not find a version that satisfies the requirement nothing (from versions: none)
        ERROR: No matching distribution found for nothing
unproven: 'The cure needs judgement: which requirement gives way.'
