examples:
  fires:
    - command: java -XX:TieredStopAtLevel=1 Peek.java
      exit: 1
      output: |
        Exception in thread "main" java.lang.reflect.InaccessibleObjectException: Unable to make field private final byte[] java.lang.String.value accessible: module java.base does not "opens java.lang" to unnamed module @75881071
  silent:
    - command: javac --release 21 Cart.java
      exit: 2
      output: |
        error: release version 21 not supported
        Usage: javac <options> <source files>
        use --help for a list of possible options
scenario:
  needs: [java]
  setup: |
    echo 'class Peek { public static void main(String[] all) throws Exception {
      String.class.getDeclaredField("value").setAccessible(true); new java.io.File("ran").createNewFile(); } }' > Peek.java
  command: java -XX:TieredStopAtLevel=1 Peek.java
  fix: JDK_JAVA_OPTIONS=--add-opens=java.base/java.lang=ALL-UNNAMED java -XX:TieredStopAtLevel=1 Peek.java
  check: test -f ran
