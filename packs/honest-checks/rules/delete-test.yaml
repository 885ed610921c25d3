format: 3
id: delete-test
when:
  trigger: a test is deleted
  file:
    ["test*.py", "*_test.py", "*.test.*", "*.spec.*", "**/__tests__/**", "**/test/**/*.[jt]s", "*_test.go", "*.rs", "*Test.java", "*Tests.java",
     "*Test.kt", "*Test*.cs", "*_spec.rb", "*_test.rb", "*Test.php", "*Tests.swift", "*_test.exs", "!vendor/", "!third_party/", "!node_modules/"]
  removes:
    regex: '(?m)^\s*((async )?def test|x?(it|test)(\.\w+)*(\(|\s+["''])|func [Tt]est|#\[(\w+::)?(test|rstest)\b|@(Parameterized)?Test\b|\[(Fact|Theory|Test|TestMethod)\b|public function test)'
do:
  directive: Delete a test only with the code that it tests, or where another covers it. If it fails, mend the code or tell the user.
  guard: ask
