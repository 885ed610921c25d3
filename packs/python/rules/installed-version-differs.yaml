id: installed-version-differs
when:
  trigger: an installed package lacks a name that the code imports
  output:
    - cannot import name '{name}' from '{module}' ({folder}/site-packages/
    - cannot import name '{name}' from '{module}' ({folder}/dist-packages/
do:
  directive: The installed release is not the one that the code was written for, or an installed copy hides your checkout. Compare `pip show` with the project's pins, and install those. Do not upgrade everything or edit site-packages.
examples:
  fires:
    - command: python3 -c "from django.utils.encoding import force_text"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ImportError: cannot import name 'force_text' from 'django.utils.encoding' (/usr/local/lib/python3.11/site-packages/django/utils/encoding.py)
    - command: python3 -c "from pip import get_installed_distributions"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ImportError: cannot import name 'get_installed_distributions' from 'pip' (/usr/lib/python3/dist-packages/pip/__init__.py)
  silent:
    - command: python3 -c "from os import nothing"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ImportError: cannot import name 'nothing' from 'os' (/usr/lib/python3.11/os.py)
unproven: 'The cure needs judgement: which release fits the code.'
