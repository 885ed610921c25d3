examples:
  fires:
    - command: django-admin migrate
      exit: 1
      output: |
        CommandError: Conflicting migrations detected; multiple leaf nodes in the migration graph: (0002_price, 0002_tax in shop).
        To fix them run 'python manage.py makemigrations --merge'
  silent:
    - command: django-admin makemigrations
      exit: 1
      output: |
        It is impossible to add a non-nullable field 'price' to order without specifying a default. This is because the database needs something to populate existing rows.
        Please select a fix:
         1) Provide a one-off default now (will be set on all existing rows with a null value for this column)
         2) Quit and manually define a default value in models.py.
        Select an option
        EOFError: EOF when reading a line
scenario:
  needs: [django-admin]
  setup: |
    mkdir -p shop/migrations && touch shop/__init__.py shop/models.py shop/migrations/__init__.py
    echo 'INSTALLED_APPS = ["shop"]; DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "shop.db"}}' > settings.py
    export PYTHONPATH=. DJANGO_SETTINGS_MODULE=settings
    migration() { printf 'from django.db import migrations\nclass Migration(migrations.Migration):\n    dependencies = [%s]\n' "$2" > "shop/migrations/$1.py"; }
    migration 0001_initial ''
    migration 0002_price '("shop", "0001_initial")'
    migration 0002_tax '("shop", "0001_initial")'
  command: django-admin migrate
  fix: django-admin makemigrations --merge --noinput && django-admin migrate
  check: test "$(django-admin showmigrations | grep -c 'X. 0002')" = 2
