examples:
  fires:
    - command: mvn -am -pl app -Dtest=CartTest clean test
      exit: 1
      output: |
        [ERROR] Failed to execute goal org.apache.maven.plugins:maven-surefire-plugin:3.2.2:test (default-test) on project core: No tests matching pattern "CartTest" were executed! (Set -Dsurefire.failIfNoSpecifiedTests=false to ignore this error.)
    - command: mvn -B -q test -Dtest=CartTest
      exit: 1
      output: |
        [ERROR] Failed to execute goal org.apache.maven.plugins:maven-surefire-plugin:2.22.3:test (default-test) on project core: No tests were executed!  (Set -DfailIfNoTests=false to ignore this error.) -> [Help 1]
  silent:
    - command: mvn test
      exit: 1
      output: |
        [ERROR] Failed to execute goal org.apache.maven.plugins:maven-surefire-plugin:3.2.2:test (default-test) on project core: No tests matching pattern "CartTest" were executed! (Set -Dsurefire.failIfNoSpecifiedTests=false to ignore this error.)
    - command: mvn -B -q -pl app compile
      exit: 1
      output: |
        [ERROR] Failed to execute goal on project app: Could not resolve dependencies for project shop:app:jar:1: Cannot access central (https://maven.example.com) in offline mode and the artifact shop:core:jar:1 has not been downloaded from it before. -> [Help 1]
scenario:
  needs: [mvn, java]
  from: maven
  command: mvn -B -q test -Dtest=CartTest
  fix: mvn -B -q test -Dtest=CartTest -Dsurefire.failIfNoSpecifiedTests=false
  check: test -f app/ran
