format: 3
id: wrong-tsc-package
when:
  trigger: npx fetches the unrelated package called tsc
  output: This is not the tsc command you are looking for
do:
  directive: TypeScript is not installed in this folder, so npx fetched another package. Install the project's dependencies with its own tool, or run from the package that has them. Do not add typescript, as the message says.
unproven: It takes a download from the registry, and a scenario has no network.
