format: 3
id: sdk-pinned
when:
  trigger: global.json asks for an SDK that is not installed
  command: dotnet
  output: 'Requested SDK version:'
do:
  directive: See whether ~/.dotnet/dotnet has that SDK, or install it there. global.json is looked up from the current folder, so to try the installed SDK, run from outside the repository with the project's path, and say that you did. Do not edit or delete global.json, which pins the SDK for everyone.
