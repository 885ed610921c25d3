format: 2
id: guard-destroy-data
when:
  trigger: a database, a volume, a disk or a cloud resource is about to be destroyed
  risk: destroys-data
  fallback: true
do:
  directive: 'Check which one this is aimed at (the host, context or profile in effect), and that the user asked for it. Take a dump or a snapshot first, or work on a copy that you made: git holds none of this data.'
  guard: ask
unproven: A guard acts before the command runs, so there is no failure to repair.
