format: 3
id: skip-test
when:
  trigger: a test is switched off
  file:
    ["*.py", "*.[jt]s", "*.[jt]sx", "*.[cm][jt]s", "*_test.go", "*.rs", "*.java", "*.kt", "*.cs", "*.rb", "*.php", "*.swift", "*.exs",
     "!vendor/", "!third_party/", "!node_modules/"]
  # A skip under a condition, such as a missing program, is left alone.
  adds:
    - {regex: '(?m)^\s*(@|pytestmark = )(pytest\.)?mark\.(skip\b|skipif\(True|xfail(\s*$|\(\s*(reason|strict|\))))'}
    - {regex: '(?m)^\s*@(unittest\.)?(skip\(|expectedFailure)'}
    - {regex: '(?m)^\s*(async )?def test\w*\(.*:\s*(pytest\.skip|self\.skipTest)\('}
    - {regex: '(?m)^\s*((it|test|describe|suite|context)(\.\w+)?\.(skip|fixme|only)(\.each\b|\(\s*["''`])|x(it|test|describe|context)[( ]\s*["''`]|f(it|describe)\(\s*["''`])'}
    - {regex: '(?m)^func Test\w*\(.*\{\s*(//.*\s*|t\.Parallel\(\)\s*)*t\.Skip(f|Now)?\('}
    - {regex: '(?m)^\s*#\[ignore\b'}
    - {regex: '(?m)^\s*@(Disabled|Ignore)\b'}
    - {regex: '(?m)^\s*\[(Ignore\b|(Fact|Theory)\(.*Skip\s*=)'}
    - {regex: '(?m)^\s*(it|test) ["''].* do\s*(skip|pending)\b'}
    - {regex: 'function test\w*\(.*\s*\{\s*\$this->markTest(Skipped|Incomplete)\('}
    - {regex: 'func test\w*\(.*\{\s*throw XCTSkip\('}
    - {regex: '(?m)^\s*@(module)?tag :skip'}
do:
  directive: A test that is skipped, or left out by `only`, hides what it found. Mend the code or the test. If it cannot pass, leave it failing and tell the user why.
  guard: ask
