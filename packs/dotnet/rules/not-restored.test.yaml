examples:
  fires:
    - command: dotnet build Shop.csproj --no-restore -c Release
      exit: 1
      output: |
        /usr/lib/dotnet/sdk/8.0.408/Sdks/Microsoft.NET.Sdk/targets/Microsoft.PackageDependencyResolution.targets(266,5): error NETSDK1004: Assets file '/app/obj/project.assets.json' not found. Run a NuGet package restore to generate this file.
        Build FAILED.
            0 Warning(s)
            1 Error(s)
  silent:
    - command: dotnet build --no-restore
      exit: 1
      output: |
        MSBUILD : error MSB1011: Specify which project or solution file to use because this folder contains more than one project or solution file.
scenario:
  needs: [dotnet]
  from: console
  command: dotnet build Shop.csproj --no-restore -c Release
  check: test -f bin/Release/net8.0/Shop.dll
