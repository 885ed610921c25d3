examples:
  fires:
    - {edit: src/client.py, before: "TOKEN = None", after: "TOKEN = 'ghp_dummydummydummydummydummydummydummy1'", level: deny}
    - {edit: .env.example, after: "STRIPE=sk_live_dummydummydummydummydummy"}
  silent:
    - {edit: .env, after: "STRIPE=sk_live_dummydummydummydummydummy"}
    - {edit: README.md, after: "export TOKEN=ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"}
    - {edit: README.md, after: "aws_access_key_id = AKIAIOSFODNN7EXAMPLE"}
    - {edit: src/client.py, after: "TOKEN = os.environ['GITHUB_TOKEN']"}
