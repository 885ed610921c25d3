format: 3
id: project-inside-project
tags: [restates-error]
when:
  trigger: a project compiles the files of another, or of a scratch program, that lies in its folder
  command: dotnet
  output: [error CS8802, error CS0579]
  if:
    output: [error CS8802, AssemblyInfo.cs, AssemblyAttributes.cs]
do:
  directive: A project compiles every .cs file below its folder, a scratch program and a nested project's obj/ too. Move yours out, or add it to DefaultItemExcludes. Cleaning helps only until the next build.
