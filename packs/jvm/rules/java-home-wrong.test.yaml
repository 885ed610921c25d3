examples:
  fires:
    - command: mvn --version > version
      exit: 1
      output: |
        The JAVA_HOME environment variable is not defined correctly,
        this environment variable is needed to run this program.
    - command: gradle --version > version
      exit: 1
      output: |
        ERROR: JAVA_HOME is set to an invalid directory: /usr/lib/jvm/java-11-gone
        Please set the JAVA_HOME variable in your environment to match the
        location of your Java installation.
  silent:
    - command: javac --release 21 Cart.java
      exit: 2
      output: |
        error: release version 21 not supported
        Usage: javac <options> <source files>
        use --help for a list of possible options
scenario:
  - name: Maven
    needs: [mvn, java, javac]
    setup: export JAVA_HOME=/usr/lib/jvm/java-11-gone
    command: mvn --version > version
    fix: unset JAVA_HOME && mvn --version > version
    check: grep 'Java version' version
  - name: Gradle
    needs: [gradle, java, javac]
    setup: export JAVA_HOME=/usr/lib/jvm/java-11-gone
    command: gradle --version > version
    expect: no-fix
