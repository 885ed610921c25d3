format: 3
id: correct-cd
when:
  trigger: cd is sure to fail, as its path counts from the repository's root and the shell stands below
  command: cd
  if:
    args: {regex: '^\w[\w./-]*$'}
    file: /{args}/
    all: [file: .git]
    not:
      - {file: './{args}'}
      - {env: {CDPATH: '?*'}}
do:
  directive: The shell kept the folder of an earlier call, so the path is taken from the root.
  instead: cd "$(git rev-parse --show-toplevel)"/{args}
  guard: fix
  policy: false
