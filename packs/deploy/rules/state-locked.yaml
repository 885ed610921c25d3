id: state-locked
tags: [common, restates-error]
when:
  trigger: another run holds the lock on the state
  command: [terraform, tofu]
  output: Error acquiring the state lock
do:
  directive: 'See who holds it and since when, and wait with -lock-timeout=5m. Do not pass -lock=false or break the lock unless its owner confirms that the run is dead: two writers corrupt the state.'
unproven: The fix is to wait, so a plain retry would pass too.
