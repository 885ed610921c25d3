examples:
  fires:
    - command: dotnet tool/csc.dll -version > version
      exit: 150
      output: |
        You must install or update .NET to run this application.
        App: /app/tool/csc.dll
        Architecture: x64
        Framework: 'Microsoft.NETCore.App', version '6.0.0' (x64)
        .NET location: /usr/lib/dotnet/
        The following frameworks were found:
          8.0.15 at [/usr/lib/dotnet/shared/Microsoft.NETCore.App]
  silent:
    - command: dotnet restore
      exit: 145
      output: |
        The command could not be loaded, possibly because:
          * You intended to execute a .NET application:
              The application 'restore' does not exist.
          * You intended to execute a .NET SDK command:
              A compatible .NET SDK was not found.
        Requested SDK version: 8.0.100
        global.json file: /app/global.json
        Installed SDKs:
        Install the [8.0.100] .NET SDK or update [/app/global.json] to match an installed SDK.
scenario:
  needs: [dotnet]
  from: console
  setup: |
    # The SDK's own compiler stands in for a tool that was built for .NET 6.
    sdks=$(dotnet --list-sdks | sed -E 's/(.*) \[(.*)\]/\2\/\1/' | tail -n 1)
    mkdir tool && cp "$sdks"/Roslyn/bincore/*.dll tool
    echo '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "6.0.0"}}}' > tool/csc.runtimeconfig.json
  command: dotnet tool/csc.dll -version > version
  fix: DOTNET_ROLL_FORWARD=Major dotnet tool/csc.dll -version > version
  check: |
    test -s version
    grep 6.0.0 tool/csc.runtimeconfig.json
