format: 3
id: module-not-open
tags: [restates-error]
when:
  trigger: a library reflects on the JDK's own classes, which Java 16 and later refuse
  output: module {module} does not "opens {package}" to unnamed module
do:
  directive: Use the older JDK of the project's CI, or set JDK_JAVA_OPTIONS=--add-opens={module}/{package}=ALL-UNNAMED, which unlike MAVEN_OPTS reaches forked tests.
