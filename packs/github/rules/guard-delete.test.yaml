examples:
  fires:
    - command: gh repo delete acme/shop --yes
      exit: 0
    - command: gh release delete v1.0.0 --cleanup-tag
      exit: 0
  silent:
    - command: gh repo archive acme/shop
      exit: 0
    - command: gh release list
      exit: 0
