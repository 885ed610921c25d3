examples:
  fires:
    - command: dotnet build
      exit: 1
      output: |
        /app/Program.cs(1,1): error CS8802: Only one compilation unit can have top-level statements. [/app/Shop.csproj]
        /app/obj/Debug/net8.0/Shop.AssemblyInfo.cs(18,12): error CS0579: Duplicate 'System.Reflection.AssemblyTitleAttribute' attribute [/app/Shop.csproj]
        Build FAILED.
        /app/Program.cs(1,1): error CS8802: Only one compilation unit can have top-level statements. [/app/Shop.csproj]
        /app/obj/Debug/net8.0/Shop.AssemblyInfo.cs(18,12): error CS0579: Duplicate 'System.Reflection.AssemblyTitleAttribute' attribute [/app/Shop.csproj]
            0 Warning(s)
            2 Error(s)
  silent:
    - command: dotnet build Shop.csproj --no-restore -c Release
      exit: 1
      output: |
        /usr/lib/dotnet/sdk/8.0.408/Sdks/Microsoft.NET.Sdk/targets/Microsoft.PackageDependencyResolution.targets(266,5): error NETSDK1004: Assets file '/app/obj/project.assets.json' not found. Run a NuGet package restore to generate this file.
        Build FAILED.
            0 Warning(s)
            1 Error(s)
scenario:
  needs: [dotnet]
  from: console
  setup: |
    mkdir -p probe/obj && cp Shop.csproj Program.cs probe
    echo '[assembly: System.Reflection.AssemblyTitle("Probe")]' > probe/obj/Probe.AssemblyInfo.cs
  command: dotnet build
  fix: mv probe ~ && dotnet build
  check: |
    test -f bin/Debug/net8.0/Shop.dll
    test -f Program.cs
