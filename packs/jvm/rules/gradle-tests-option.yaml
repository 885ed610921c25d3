format: 3
id: gradle-tests-option
when:
  trigger: Gradle's --tests follows a task that is no test task
  command: [gradle, gradlew]
  output: Unknown command-line option '--tests'
do:
  directive: '--tests must follow a real test task, not build or check: `:app:test --tests CartTest`. In Android it is `:app:testDebugUnitTest`, in Kotlin Multiplatform `:app:jvmTest`.'
