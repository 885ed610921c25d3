format: 3
id: not-restored
tags: [obvious-fix]
when:
  trigger: a build skips the restore, which this checkout has not had
  command: [dotnet build --no-restore, dotnet test --no-restore, dotnet publish --no-restore, dotnet run --no-restore]
  output: error NETSDK1004
do:
  directive: Leave out --no-restore once. What a restore writes lies in obj/, so a new clone, worktree or project has none.
  instead: dotnet build {args}
  if:
    command: dotnet build
    not: {command: [dotnet test, dotnet publish, dotnet run, dotnet restore]}
