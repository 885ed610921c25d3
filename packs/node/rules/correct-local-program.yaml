format: 3
id: correct-local-program
when:
  trigger: a program is sure not to be found, and node_modules has it
  command: [tsc, tsx, jest, vitest, mocha, eslint, prettier, biome, playwright, vite, next, turbo, prisma]
  if:
    file: ./node_modules/.bin/{program}
    not: {program: '{program}'}
do:
  directive: It is only among the project's packages. Run it from node_modules/.bin, or by its script.
  instead: node_modules/.bin/{command}
  guard: fix
  policy: false
