format: 3
id: correct-zsh-word
when:
  trigger: zsh is sure to stop at a word that is meant for the program
  command: [grep, rg, git, gh, curl, wget, echo, printf, '[', pip, uv, rsync, tar, diff, test, du, go, npm, npx, pnpm, yarn, bun, turbo, pytest]
  if: {line: unquoted}
do:
  directive: zsh stops at a word with *, ? or [ ] that names no file, and at one that starts with =. Quote such words.
  instead: '{quoted}'
  guard: fix
  policy: false
