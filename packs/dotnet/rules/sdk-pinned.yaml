format: 3
id: sdk-pinned
tags: [restates-error]
when:
  trigger: global.json asks for an SDK that is not installed
  command: dotnet
  output: 'Requested SDK version:'
do:
  directive: Try ~/.dotnet/dotnet, or run from outside the repository with the project's path, where global.json does not apply. Do not edit that file, which pins the SDK for everyone.
