format: 2
id: ascii-locale
when:
  trigger: Python fails on non-ASCII text because the locale is plain C
  output:
    - "UnicodeEncodeError: 'ascii' codec can't encode"
    - "UnicodeDecodeError: 'ascii' codec can't decode"
  unless:  # the program expected that one, and failed on something else
    output: ordinal not in range(128) During handling of the above exception
do:
  directive: If the last frame asks for ASCII itself, change that to UTF-8. Otherwise put `LC_ALL=C.UTF-8 PYTHONUTF8=1` in front of the command. Do not strip the characters or ignore the errors, which corrupts the text.
  because: Containers often set no locale, and older Pythons then fall back to ASCII.
