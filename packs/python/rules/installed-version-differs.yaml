format: 2
id: installed-version-differs
tags: [restates-error]
when:
  trigger: an installed package lacks a name that the code imports
  output:
    - cannot import name '{name}' from '{module}' ({folder}/site-packages/
    - cannot import name '{name}' from '{module}' ({folder}/dist-packages/
do:
  directive: The installed release is not the one that the code needs, or it hides your checkout. Compare `pip show` with the project's pins, and install those.
