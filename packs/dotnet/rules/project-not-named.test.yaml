examples:
  fires:
    - command: dotnet restore
      exit: 1
      output: |
        MSBUILD : error MSB1011: Specify which project or solution file to use because this folder contains more than one project or solution file.
    - command: dotnet build
      exit: 1
      output: |
        MSBUILD : error MSB1003: Specify a project or solution file. The current working directory does not contain a project or solution file.
  silent:
    - command: dotnet build Shop.csproj --no-restore -c Release
      exit: 1
      output: |
        /usr/lib/dotnet/sdk/8.0.408/Sdks/Microsoft.NET.Sdk/targets/Microsoft.PackageDependencyResolution.targets(266,5): error NETSDK1004: Assets file '/app/obj/project.assets.json' not found. Run a NuGet package restore to generate this file.
        Build FAILED.
            0 Warning(s)
            1 Error(s)
scenario:
  - name: two projects
    needs: [dotnet]
    from: console
    setup: cp Shop.csproj Tool.csproj
    command: dotnet restore
    fix: dotnet restore Shop.csproj
    check: |
      test -f obj/project.assets.json
      test -f Tool.csproj
  - name: none
    needs: [dotnet]
    from: console
    setup: mkdir src && mv Shop.csproj src
    command: dotnet build
    expect: no-fix
