steps:
  - command: dotnet test --no-restore
    exit: 1
    output: "error NETSDK1004: Assets file '/app/obj/project.assets.json' not found."
    first: dotnet/not-restored
