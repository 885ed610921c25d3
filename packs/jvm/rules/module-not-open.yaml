format: 3
id: module-not-open
when:
  trigger: a library reflects on the JDK's own classes, which Java 16 and later refuse
  output: module {module} does not "opens {package}" to unnamed module
do:
  directive: The project probably expects Java 8 or 11, so look at what its CI uses, and set JAVA_HOME to that. To stay on this JDK, set JDK_JAVA_OPTIONS=--add-opens={module}/{package}=ALL-UNNAMED, which also reaches the JVMs that tests fork; MAVEN_OPTS and GRADLE_OPTS do not.
