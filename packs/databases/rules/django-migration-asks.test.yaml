examples:
  fires:
    - command: django-admin makemigrations
      exit: 1
      output: |
        It is impossible to add a non-nullable field 'price' to order without specifying a default. This is because the database needs something to populate existing rows.
        Please select a fix:
         1) Provide a one-off default now (will be set on all existing rows with a null value for this column)
         2) Quit and manually define a default value in models.py.
        Select an option
        EOFError: EOF when reading a line
  silent:
    - command: python3 main.py
      exit: 1
      output: |
        EOFError: EOF when reading a line
scenario:
  needs: [django-admin]
  setup: |
    mkdir shop && touch shop/__init__.py
    echo 'INSTALLED_APPS = ["shop"]; DEFAULT_AUTO_FIELD = "django.db.models.AutoField"' > settings.py
    printf 'from django.db import models\nclass Order(models.Model):\n    item = models.TextField()\n' > shop/models.py
    export PYTHONPATH=. DJANGO_SETTINGS_MODULE=settings
    django-admin makemigrations shop
    echo '    price = models.IntegerField()' >> shop/models.py
  command: django-admin makemigrations
  fix: sed -i 's/IntegerField()/IntegerField(default=0)/' shop/models.py && django-admin makemigrations
  check: |
    grep AddField shop/migrations/0002*
    test -f shop/migrations/0001_initial.py
