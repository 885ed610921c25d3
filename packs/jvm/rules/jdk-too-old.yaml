format: 3
id: jdk-too-old
when:
  trigger: the project is written for a newer Java than this JDK
  output:
    - release version {version} not supported
    - 'invalid target release:'
    - 'invalid source release:'
do:
  directive: Look for a newer JDK under /usr/lib/jvm or ~/.sdkman/candidates/java, or with `/usr/libexec/java_home -V` on macOS, and set JAVA_HOME to it in each call. Maven and Gradle follow JAVA_HOME, so check with `mvn -v` or `./gradlew -v`, not `java -version`. Do not lower the version in the build file. If the release is 7 or less, it is an older JDK that you need.
unproven: It needs a second JDK.
