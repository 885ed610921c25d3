format: 2
id: ascii-locale
tags: [restates-error]
when:
  trigger: Python fails on non-ASCII text because the locale is plain C
  output:
    - "UnicodeEncodeError: 'ascii' codec can't encode"
    - "UnicodeDecodeError: 'ascii' codec can't decode"
  unless:  # the program expected that one, and failed on something else
    output: ordinal not in range(128) During handling of the above exception
do:
  directive: 'The locale is ASCII: put `LC_ALL=C.UTF-8 PYTHONUTF8=1` before the command, unless the last frame asks for ASCII itself. Do not strip the characters.'
