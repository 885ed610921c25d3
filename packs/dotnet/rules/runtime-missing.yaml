format: 3
id: runtime-missing
when:
  trigger: a program, tool or test host is built for a .NET runtime that is not installed
  output: You must install or update .NET to run this application
do:
  directive: If a newer version is listed, set DOTNET_ROLL_FORWARD=Major for the call; if none is, set DOTNET_ROOT from `dotnet --info`. Leave TargetFramework alone.
