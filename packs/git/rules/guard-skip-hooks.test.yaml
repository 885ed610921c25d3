examples:
  fires:
    - command: git commit --no-verify -am More
      exit: 0
    - command: git commit -n -m wip
      exit: 0
    - command: HUSKY=0 git push
      exit: 0
    - command: git -c core.hooksPath=/dev/null commit -m More
      exit: 0
  silent:
    - command: git commit -am "Explain --no-verify"
      exit: 0
    - command: git push -n
      exit: 0
    - command: pip install --break-system-packages requests
      exit: 0
