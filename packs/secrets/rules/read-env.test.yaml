examples:
  fires:
    - {read: .env, level: ask}
    - {read: web/.env.production}
    - {command: grep DATABASE_URL .env.local}
  silent:
    - {read: .env.example}
    - {read: .cauterule/packs/secrets.yaml}
    - {read: .env/lib/python3.12/site-packages/six.py}
    - {command: source .env && npm start}
    - {command: cp .env.example .env}
    - {command: grep -c DATABASE_URL .env}
