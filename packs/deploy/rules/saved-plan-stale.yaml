format: 2
id: saved-plan-stale
tags: [restates-error]
when:
  trigger: the state has changed since the plan was saved
  command: [terraform, tofu]
  output: Saved plan is stale
do:
  directive: Something else was applied meanwhile. Plan again and read the new plan, since an approval of the old one does not cover it. Do not apply without a plan file to get past this.
