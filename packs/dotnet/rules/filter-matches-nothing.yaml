# Reported in https://github.com/aelassas/servy/issues/6865 and https://github.com/Yubico/Yubico.NET.SDK/pull/600
format: 3
id: filter-matches-nothing
tags: [restates-error]
when:
  trigger: the filter of dotnet test matches no test, and so proves nothing
  command: dotnet test
  output: No test matches the given testcase filter
  exit: [0, 1]
  unless:
    output: [Passed!, Failed!, 'Total tests:', 'Test summary:']
do:
  directive: Nothing was tested. Filter by `FullyQualifiedName~PART`; `dotnet test --list-tests` shows the names. With --no-build, a new test is not there yet.
unproven: A test project needs packages from NuGet.
