format: 3
id: java-home-wrong
when:
  trigger: JAVA_HOME names a folder that holds no JDK
  output: [JAVA_HOME environment variable is not defined correctly, JAVA_HOME is set to an invalid directory]
do:
  directive: After `unset JAVA_HOME`, Maven and Gradle use the java on the PATH. For another version, list /usr/lib/jvm or ~/.sdkman/candidates/java, or ask `/usr/libexec/java_home -V` on macOS, and name the folder above bin. Do not guess at the path, which differs by processor.
