format: 3
id: java-home-wrong
tags: [restates-error]
when:
  trigger: JAVA_HOME names a folder that holds no JDK
  output: [JAVA_HOME environment variable is not defined correctly, JAVA_HOME is set to an invalid directory]
do:
  directive: After `unset JAVA_HOME`, the java on the PATH is used. Other versions are in /usr/lib/jvm or ~/.sdkman/candidates/java; on macOS ask `/usr/libexec/java_home -V`.
