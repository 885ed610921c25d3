format: 3
id: project-not-named
when:
  trigger: the folder has no project or solution file, or several
  command: dotnet
  output: [error MSB1003, error MSB1011]
do:
  directive: dotnet looks only in the current folder. List the files with `git ls-files ':/*.sln*' ':/*proj'`, and name one in this call and the later ones, as in `dotnet test Shop.sln` or `dotnet run --project src/Shop`. Do not delete one of them or run `dotnet new`.
