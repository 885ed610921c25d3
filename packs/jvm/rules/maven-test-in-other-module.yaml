# Reported in https://github.com/apache/ozone/pull/5653 and https://github.com/apache/maven-surefire/issues/2945
format: 3
id: maven-test-in-other-module
tags: [restates-error]
when:
  trigger: Maven stops at a module that has no test of the given name
  command: [mvn, mvnw]
  output: [No tests were executed!, 'were executed! (Set -Dsurefire.failIfNoSpecifiedTests=false']
  if: {args: '*-Dtest=*'}
do:
  directive: '-Dtest applies to every module: add -Dsurefire.failIfNoSpecifiedTests=false. A mistyped name then passes too, so look for "Tests run:" above 0.'
