id: guard-skip-hooks
when:
  trigger: a commit or push is about to skip the repository's hooks
  command:
    - git commit --no-verify
    - git push --no-verify
do:
  directive: Mend what the hook reports, or tell the user that the hook itself is broken. Skipping it only moves the failure to CI.
  guard: warn
  policy: true
examples:
  fires:
    - command: git commit --no-verify -am More
      exit: 0
      output: |
        [main 426f165] More
         1 file changed, 1 insertion(+)
  silent:
    - command: git commit -am "Explain --no-verify"
      exit: 0
      output: |
        [main 293b357] Explain --no-verify
         1 file changed, 1 insertion(+)
unproven: A guard acts before the command runs, so there is no failure to repair.
