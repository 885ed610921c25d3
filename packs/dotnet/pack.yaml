name: dotnet
version: 1.3.0
description: The dotnet command, with solutions, restores, SDK and runtime versions, and runs that test nothing
license: MIT
x-fits: '*.csproj *.fsproj *.vbproj *.sln *.slnx'  # `init` suggests it where a file has such a name
