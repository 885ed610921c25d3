examples:
  fires:
    - {edit: tests/test_a.py, before: "def test_a(): ...", after: "@pytest.mark.skip(reason='flaky')\ndef test_a(): ...", level: ask}
    - {edit: tests/test_a.py, after: "@pytest.mark.xfail\ndef test_a(): ..."}
    - {edit: tests/test_a.py, after: "def test_a(self):\n    self.skipTest('later')"}
    - {edit: a.test.ts, before: "it('adds', f)", after: "it.skip('adds', f)"}
    - {edit: a.test.js, before: "test('adds', f)", after: "test.only('adds', f)"}
    - {edit: a_test.go, after: "func TestA(t *testing.T) {\n\tt.Skip(\"flaky\")\n}"}
    - {edit: src/lib.rs, after: "#[test]\n#[ignore]\nfn adds() {}"}
    - {edit: src/test/ATest.java, after: "@Disabled\n@Test void adds() {}"}
    - {edit: Tests/A.cs, after: "[Fact(Skip = \"flaky\")]"}
    - {edit: spec/a_spec.rb, after: "xit 'adds' do\nend"}
  silent:
    - {edit: tests/test_a.py, after: "@pytest.mark.skipif(sys.platform == 'win32', reason='no fork')"}
    - {edit: a_test.go, after: "func TestA(t *testing.T) {\n\tif testing.Short() {\n\t\tt.Skip()\n\t}\n}"}
    - {edit: a.spec.ts, after: "test.skip(browserName === 'webkit', 'no clipboard')"}
    - {edit: a.test.ts, before: "it.skip('adds', f)", after: "it.skip('adds', g)"}
    - {edit: docs/testing.md, after: "it.skip('adds', f)"}
