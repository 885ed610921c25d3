# Reported in https://github.com/apache/ozone/pull/5653 and https://github.com/apache/maven-surefire/issues/2945
format: 3
id: maven-test-in-other-module
when:
  trigger: Maven stops at a module that has no test of the given name
  command: [mvn, mvnw]
  output: [No tests were executed!, 'were executed! (Set -Dsurefire.failIfNoSpecifiedTests=false']
  if: {args: '*-Dtest=*'}
do:
  directive: -Dtest applies to every module that is built. If the test is in a later one, add -Dsurefire.failIfNoSpecifiedTests=false, which old and new versions of Surefire both take. A mistyped name then passes too, so look for "Tests run:" with a number above 0.
