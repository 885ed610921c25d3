examples:
  fires:
    - command: python3 -c "from django.conf import settings; settings.DEBUG"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
          File "/usr/local/lib/python3.11/site-packages/django/conf/__init__.py", line 81, in __getattr__
            self._setup(name)
          File "/usr/local/lib/python3.11/site-packages/django/conf/__init__.py", line 61, in _setup
            raise ImproperlyConfigured(
        django.core.exceptions.ImproperlyConfigured: Requested setting DEBUG, but settings are not configured. You must either define the environment variable DJANGO_SETTINGS_MODULE or call settings.configure() before accessing settings.
    - command: python3 -c "from django.conf import settings; settings.configure(); import django.contrib.auth.models"
      exit: 1
      output: |
        app_config = apps.get_containing_app_config(module)
                         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
          File "/usr/local/lib/python3.11/site-packages/django/apps/registry.py", line 260, in get_containing_app_config
            self.check_apps_ready()
          File "/usr/local/lib/python3.11/site-packages/django/apps/registry.py", line 138, in check_apps_ready
            raise AppRegistryNotReady("Apps aren't loaded yet.")
        django.core.exceptions.AppRegistryNotReady: Apps aren't loaded yet.
  silent:
    - command: python3 -c "import django; django.nothing"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        AttributeError: module 'django' has no attribute 'nothing'
scenario:
  needs: [django-admin]
  setup: |
    export PATH=$(dirname "$(realpath "$(type -P django-admin)")"):$PATH
    echo 'INSTALLED_APPS = ["django.contrib.contenttypes"]' > settings.py
    echo 'import django.contrib.contenttypes.models; open("ran", "w")' > main.py
  command: python3 main.py
  fix: DJANGO_SETTINGS_MODULE=settings python3 -c "import django; django.setup(); import main"
  check: |
    test -f ran
