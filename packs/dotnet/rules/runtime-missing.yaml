format: 3
id: runtime-missing
when:
  trigger: a program, tool or test host is built for a .NET runtime that is not installed
  output: You must install or update .NET to run this application
do:
  directive: If the error lists a newer version as found, set DOTNET_ROLL_FORWARD=Major for the call, and say that it ran on that version. If it lists none, point DOTNET_ROOT at the installation that `dotnet --info` shows. Do not change TargetFramework to fit this machine.
