examples:
  fires:
    - command: dotnet test --filter Name=Total
      exit: 0
      output: No test matches the given testcase filter `Name=Total` in /app/bin/Debug/net8.0/Shop.Tests.dll
  silent:
    - command: dotnet test --filter FullyQualifiedName~Total
      exit: 0
      output: |
        No test matches the given testcase filter `FullyQualifiedName~Total` in /app/api/bin/Debug/net8.0/Api.Tests.dll
        Passed!  - Failed:     0, Passed:     2, Skipped:     0, Total:     2, Duration: 9 ms - Shop.Tests.dll (net8.0)
