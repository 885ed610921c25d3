examples:
  fires:
    - command: python3 -c 'import json; json.load(open("events.json"))'
      exit: 1
      output: |
        raise JSONDecodeError("Extra data", s, end)
        json.decoder.JSONDecodeError: Extra data: line 2 column 1 (char 3)
  silent:
    - command: python3 -c 'import json; json.load(open("events.json"))'
      exit: 1
      output: |
        raise JSONDecodeError("Expecting value", s, err.value) from None
        json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)
scenario:
  needs: [python3]
  setup: |
    printf '{}\n{}\n' > events.json
  command: python3 -c 'import json; print(len(json.load(open("events.json"))))' > count
  fix: python3 -c 'import json; print(len([json.loads(line) for line in open("events.json")]))' > count
  check: |
    grep -x 2 count
