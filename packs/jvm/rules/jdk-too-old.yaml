format: 3
id: jdk-too-old
tags: [restates-error]
when:
  trigger: the project is written for a newer Java than this JDK
  output:
    - release version {version} not supported
    - 'invalid target release:'
    - 'invalid source release:'
do:
  directive: Set JAVA_HOME in each call to a JDK that fits, from /usr/lib/jvm, ~/.sdkman or `/usr/libexec/java_home -V`; check with `mvn -v` or `./gradlew -v`. Leave the build file alone.
unproven: It needs a second JDK.
