examples:
  fires:
    - command: python3 -c "import tkinter; tkinter.Tk()"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
          File "/usr/local/lib/python3.12/tkinter/__init__.py", line 2340, in __init__
            self.tk = _tkinter.create(screenName, baseName, className, interactive, wantobjects, useTk, sync, use)
                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        _tkinter.TclError: no display name and no $DISPLAY environment variable
    - command: DISPLAY=:9 python3 -c "import tkinter; tkinter.Tk()"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
          File "/usr/local/lib/python3.12/tkinter/__init__.py", line 2340, in __init__
            self.tk = _tkinter.create(screenName, baseName, className, interactive, wantobjects, useTk, sync, use)
                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        _tkinter.TclError: couldn't connect to display ":9"
  silent:
    - command: python3 -c "import tkinter9"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ModuleNotFoundError: No module named 'tkinter9'
