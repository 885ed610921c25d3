examples:
  fires:
    - command: gradle --offline -q check --tests CartTest
      exit: 1
      output: |
        FAILURE: Build failed with an exception.
        * What went wrong:
        Problem configuring task :check from command line.
        > Unknown command-line option '--tests'.
        BUILD FAILED in 8s
  silent:
    - command: gradle --version > version
      exit: 1
      output: |
        ERROR: JAVA_HOME is set to an invalid directory: /usr/lib/jvm/java-11-gone
        Please set the JAVA_HOME variable in your environment to match the
        location of your Java installation.
scenario:
  needs: [gradle, java]
  setup: |
    export JAVA_TOOL_OPTIONS='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'
    mkdir -p src/test/java && touch settings.gradle
    echo 'apply plugin: "java"; dependencies { testImplementation files("/usr/share/java/junit4.jar", "/usr/share/java/hamcrest.jar") }' > build.gradle
    echo 'public class CartTest { @org.junit.Test public void total() throws Exception { new java.io.File("ran").createNewFile(); } }' > src/test/java/CartTest.java
  command: gradle --offline -q check --tests CartTest
  fix: gradle --offline -q :test --tests CartTest
  check: test -f ran
