format: 2
id: django-not-set-up
tags: [restates-error]
when:
  trigger: a script uses Django before Django is set up
  output:
    - but settings are not configured
    - Apps aren't loaded yet
do:
  directive: Use `manage.py shell`. In a script, set DJANGO_SETTINGS_MODULE or call settings.configure(), then django.setup(), before importing any model.
