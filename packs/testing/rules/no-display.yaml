id: no-display
tags: [restates-error]
when:
  trigger: a program or test needs a screen
  output:
    - no display name and no $DISPLAY
    - couldn't connect to display
do:
  directive: Use the library's headless mode (MPLBACKEND=Agg, QT_QPA_PLATFORM=offscreen), or run under `xvfb-run -a`. Setting DISPLAY alone starts no server, and skipping the tests proves nothing.
unproven: It takes an X server and a toolkit, which the tests do not have.
