format: 3
id: project-inside-project
when:
  trigger: a project compiles the files of another, or of a scratch program, that lies in its folder
  command: dotnet
  output: [error CS8802, error CS0579]
  if:
    output: [error CS8802, AssemblyInfo.cs, AssemblyAttributes.cs]
do:
  directive: A project compiles every .cs file below its folder, also those of a nested project and its obj/. Move a scratch program or test project of yours out of that folder, or add its folder to DefaultItemExcludes. Cleaning helps only until the next build, and turning off GenerateAssemblyInfo hides the cause.
