format: 2
id: module-named-in-a-setting
when:
  trigger: Python cannot import a module that a setting or an argument names
  output: "in _find_and_load_unlocked ModuleNotFoundError: No module named '{module}'"
  fallback: true
do:
  directive: '{module} is imported by a name given as text, in a setting such as INSTALLED_APPS or on the command line. If it is your own, create the package or put its parent on PYTHONPATH; a script is called `__main__`.'
