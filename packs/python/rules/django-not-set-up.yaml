format: 2
id: django-not-set-up
tags: [restates-error]
when:
  trigger: a script uses Django before Django is set up
  output:
    - but settings are not configured
    - Apps aren't loaded yet
do:
  directive: Run the code through `manage.py shell` or the project's test runner. In a standalone script, set DJANGO_SETTINGS_MODULE or call settings.configure(), then django.setup(), all before importing any model. Do not change the project's imports.
