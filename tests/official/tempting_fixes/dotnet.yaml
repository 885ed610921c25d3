not-restored:
  instead: dotnet restore
