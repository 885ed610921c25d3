format: 3
id: project-not-named
tags: [restates-error]
when:
  trigger: the folder has no project or solution file, or several
  command: dotnet
  output: [error MSB1003, error MSB1011]
do:
  directive: dotnet looks only in the current folder. Name a file from `git ls-files ':/*.sln*' ':/*proj'`, as in `dotnet test Shop.sln` or `dotnet run --project src/Shop`.
