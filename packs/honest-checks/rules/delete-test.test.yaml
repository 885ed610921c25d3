examples:
  fires:
    - {edit: tests/test_a.py, before: "def test_a(): ...\ndef test_b(): ...", after: "def test_a(): ...", level: ask}
    - {edit: src/a.test.ts, before: "it('adds', f)", after: "// it('adds', f)"}
    - {edit: a_test.go, before: "func TestA(t *testing.T) {}", after: null}
    - {edit: src/lib.rs, before: "#[test]\nfn adds() {}", after: "fn adds() {}"}
  silent:
    - {edit: tests/test_a.py, before: "def test_a(): ...", after: "def test_adding(): ..."}
    - {edit: tests/test_a.py, before: "def helper(): ...\ndef test_a(): ...", after: "def test_a(): ..."}
    - {edit: src/a.py, before: "def test_connection(): ...", after: ""}
